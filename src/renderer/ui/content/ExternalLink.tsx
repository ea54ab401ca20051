import type { ReactElement, ReactNode } from 'react';

/** A link that opens in the browser if it is http(s), and plain text otherwise. */
export function ExternalLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactElement {
  if (!/^https?:\/\//i.test(href)) return <span title={href}>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer" className="text-accent underline">
      {children}
    </a>
  );
}
