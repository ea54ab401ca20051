import { type ReactElement, useEffect, useRef, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { Boundary } from '#renderer/app/Boundary.tsx';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { ResultView } from '#renderer/features/results/ResultView.tsx';
import { EmptyState, ProblemView, Spinner } from '#renderer/ui/states.tsx';
import { type Run, useRuns } from './store.ts';

function Running({ run: { id, startedAt, progress } }: { run: Run & { status: 'running' } }): ReactElement {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((performance.now() - startedAt) / 1000), 200);
    return () => clearInterval(timer);
  }, [startedAt]);
  return (
    <div className="m-auto flex w-64 max-w-full flex-col items-center gap-2 p-3">
      <div className="flex w-full items-center justify-between gap-2">
        <p className="flex items-center gap-2 text-muted tabular-nums">
          <Spinner />
          Running for {seconds.toFixed(1)} s
        </p>
        <CommandButton id="cancel-call" title="Cancel the call" shortcut="." run={() => api.calls.cancel(id)}>
          Cancel
        </CommandButton>
      </div>
      {progress?.total !== undefined && (
        <progress aria-label="Progress" className="h-1.5 w-full" value={progress.progress} max={progress.total} />
      )}
      {progress && (
        <p className="line-clamp-3 text-center text-sm wrap-anywhere">
          {progress.task ? `Task ${progress.task.status.replace('_', ' ')}` : progress.progress}
          {progress.total !== undefined && ` of ${progress.total}`}
          {progress.message && ` · ${progress.message}`}
        </p>
      )}
      {progress?.task && <p className="max-w-full truncate font-mono text-xs text-muted">{progress.task.id}</p>}
    </div>
  );
}

export function ResponsePane({ runKey, hint }: { runKey: string; hint: string }): ReactElement {
  const run = useRuns((runs) => runs[runKey]);
  const region = useRef<HTMLElement>(null);
  useCommand({
    id: 'focus-response',
    title: 'Go to the response',
    key: 'b',
    run: () =>
      (region.current?.querySelector<HTMLElement>(':scope [role=tabpanel] [tabindex="0"]') ?? region.current)?.focus(),
  });
  return (
    <section ref={region} tabIndex={-1} aria-label="Response" className="flex min-h-0 flex-1 flex-col">
      {run?.status === 'done' ? (
        <Boundary key={run.call.id}>
          <ResultView call={run.call} />
        </Boundary>
      ) : (
        <h3 className="flex h-11 shrink-0 items-center px-4 font-semibold">Response</h3>
      )}
      {!run && <EmptyState title="No response yet" hint={hint} />}
      {run?.status === 'running' && <Running run={run} />}
      {run?.status === 'refused' && (
        <div tabIndex={0} className="overflow-y-auto px-4 pb-2">
          <ProblemView problem={run.problem} tone="warn" />
        </div>
      )}
    </section>
  );
}
