import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';

/** The list at the left of a page, under its buttons or its search box. */
export function PageSidebar({ actions, children }: { actions: ReactNode; children: ReactNode }): ReactElement {
  return (
    <div className="flex min-h-0 flex-1 flex-col bg-panel">
      <div className="flex shrink-0 flex-wrap gap-1.5 p-2">{actions}</div>
      {children}
    </div>
  );
}

interface HeaderProps {
  title: string;
  /** Badges or a short note, beside the title. */
  detail?: ReactNode;
  className?: string;
  /** Buttons, at the right. */
  children?: ReactNode;
}

/** Heads what is selected in a page's sidebar. */
export function PageHeader({ title, detail, className, children }: HeaderProps): ReactElement {
  return (
    <div className={clsx('flex h-11 shrink-0 items-center gap-2 px-4', className)}>
      <h2 title={title} className="max-w-1/2 truncate text-lg font-semibold">
        {title}
      </h2>
      <div className="flex min-w-min flex-1 items-center gap-2 text-muted">{detail}</div>
      {children}
    </div>
  );
}
