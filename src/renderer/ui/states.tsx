import clsx from 'clsx';
import { CircleAlert, LoaderCircle, TriangleAlert, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Problem } from '#shared/problem.ts';
import { IconButton } from './Button.tsx';

/** Fills a pane that has nothing to show. `children` are the next steps. */
export function EmptyState({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 p-6 text-center text-balance">
      <p className="font-medium">{title}</p>
      {hint && <p className="text-muted">{hint}</p>}
      {children && <div className="mt-1 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  );
}

export function Spinner(): ReactElement {
  // Stepped, so that it costs eight paints a second instead of sixty.
  return <LoaderCircle size={14} aria-hidden className="shrink-0 animate-[spin_1s_steps(8)_infinite] text-muted" />;
}

export function Loading({ children }: { children: ReactNode }): ReactElement {
  return (
    <output className="m-auto flex items-center gap-2 p-6 text-muted">
      <Spinner />
      {children}
    </output>
  );
}

interface ProblemProps {
  problem: Problem;
  tone?: 'bad' | 'warn';
  className?: string;
  onDismiss?: () => void;
  /** Buttons for the next step. */
  children?: ReactNode;
}

export function ProblemView({ problem, tone = 'bad', className, onDismiss, children }: ProblemProps): ReactElement {
  const Icon = tone === 'bad' ? CircleAlert : TriangleAlert;
  const colours = tone === 'bad' ? 'border-bad/40 bg-bad/5 text-bad' : 'border-warn/40 bg-warn/5 text-warn';
  return (
    <div role="alert" className={clsx('flex shrink-0 gap-2 rounded-md border px-2.5 py-2', colours, className)}>
      <Icon size={15} aria-hidden className="mt-0.5 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere text-ink">
        <div className="flex flex-wrap gap-x-2 gap-y-0.5">
          <p className="font-medium">{problem.message}</p>
          {problem.fix && <p className="text-muted">{problem.fix}</p>}
        </div>
        {problem.details && (
          <pre
            tabIndex={0}
            className="max-h-48 overflow-auto rounded bg-field p-2 font-mono text-sm whitespace-pre-wrap"
          >
            {problem.details}
          </pre>
        )}
        {children && <div className="mt-1 flex flex-wrap gap-2">{children}</div>}
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss" className="-mt-0.5 -mr-1" onClick={onDismiss} />}
    </div>
  );
}
