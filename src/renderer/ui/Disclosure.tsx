import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

interface Props {
  summary: ReactNode;
  open?: boolean;
  className?: string;
  children: ReactNode;
}

/** A line that unfolds. */
export function Disclosure({ summary, open, className, children }: Props): ReactElement {
  return (
    <details open={open} className={clsx('group', className)}>
      <summary className="flex h-6 cursor-default list-none items-center gap-1.5 rounded-sm text-sm">
        <ChevronRight size={12} aria-hidden className="shrink-0 text-muted group-open:rotate-90" />
        {summary}
      </summary>
      {children}
    </details>
  );
}
