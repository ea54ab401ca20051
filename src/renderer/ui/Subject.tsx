import clsx from 'clsx';
import type { ReactElement } from 'react';

/** A name or a URI on one line. A server's URIs mostly differ at the end, so a long one loses its start. */
export function Subject({ text, className }: { text: string; className?: string }): ReactElement {
  return (
    <span dir={text.includes('://') ? 'rtl' : 'ltr'} className={clsx('truncate text-left', className)}>
      <bdi dir="ltr">{text}</bdi>
    </span>
  );
}
