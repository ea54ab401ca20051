import clsx from 'clsx';
import type { ReactElement } from 'react';
import { shortPath } from '#renderer/features/servers/store.ts';

/** A path on one line. A long one loses its start, since the end says more. */
export function FilePath({ path, className }: { path: string; className?: string }): ReactElement {
  return (
    <span dir="rtl" title={path} className={clsx('truncate text-left', className)}>
      <bdi dir="ltr">{shortPath(path)}</bdi>
    </span>
  );
}
