import clsx from 'clsx';
import { CircleAlert, LoaderCircle, TriangleAlert, X } from 'lucide-react';
import { type ReactElement, type ReactNode, useId } from 'react';
import type { Problem } from '#shared/problem.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { IconButton } from './Button.tsx';
import { Disclosure } from './Disclosure.tsx';
import { Excerpt } from './Excerpt.tsx';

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
    <div className="m-auto flex max-w-md flex-col items-center gap-2 p-6 text-center text-balance wrap-anywhere">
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

interface DismissProps {
  /** Tells it from other notices in the palette. */
  what: string;
  className?: string;
  onDismiss: () => void;
}

export function DismissButton({ what, className, onDismiss }: DismissProps): ReactElement {
  useCommand({ id: useId(), title: 'Dismiss the notice', detail: what, run: onDismiss });
  return <IconButton icon={X} label="Dismiss" className={className} onClick={onDismiss} />;
}

/** Longer ones mostly quote a server. */
const SHORT_MESSAGE_LENGTH = 240;

interface ProblemProps {
  problem: Problem;
  tone?: 'bad' | 'warn';
  className?: string;
  /** For where room is short. */
  foldDetails?: boolean;
  onDismiss?: () => void;
  /** Buttons for the next step. */
  children?: ReactNode;
}

export function ProblemView({
  problem,
  tone = 'bad',
  className,
  foldDetails,
  onDismiss,
  children,
}: ProblemProps): ReactElement {
  const Icon = tone === 'bad' ? CircleAlert : TriangleAlert;
  const colours = tone === 'bad' ? 'border-bad/40 text-bad' : 'border-warn/40 text-warn';
  const message = <p className="font-medium">{problem.message}</p>;
  const details = problem.details && (
    <pre
      tabIndex={0}
      className="max-h-[min(12rem,17vh)] overflow-auto rounded bg-field p-2 font-mono text-sm whitespace-pre-wrap"
    >
      {problem.details}
    </pre>
  );
  return (
    <div
      role="alert"
      className={clsx(
        'flex shrink-0 gap-2 rounded-md border bg-[color-mix(in_srgb,currentColor_5%,var(--color-canvas))] px-2.5 py-2',
        colours,
        className,
      )}
    >
      <Icon size={15} aria-hidden className="mt-0.5 shrink-0" />
      <div className="flex min-w-0 flex-1 flex-col gap-1 wrap-anywhere text-ink">
        <div className="flex flex-wrap gap-x-2 gap-y-0.5">
          {problem.message.length > SHORT_MESSAGE_LENGTH ? (
            <Excerpt lines={4} className="max-w-full">
              {message}
            </Excerpt>
          ) : (
            message
          )}
          {problem.fix && <p className="text-muted">{problem.fix}</p>}
        </div>
        {details && foldDetails ? <Disclosure summary="Details">{details}</Disclosure> : details}
        {children && <div className="mt-1 flex flex-wrap gap-2">{children}</div>}
      </div>
      {onDismiss && <DismissButton what={problem.message} className="-mt-0.5 -mr-1" onDismiss={onDismiss} />}
    </div>
  );
}
