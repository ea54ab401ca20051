import { Ellipsis } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { openCall } from '#renderer/features/calls/store.ts';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { ResultView } from '#renderer/features/results/ResultView.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { SideBySide } from '#renderer/ui/SideBySide.tsx';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { copyCommand, ensureConnected } from './actions.ts';
import { askToRepeat } from './RepeatDialog.tsx';
import { useHistory, whenOf } from './store.ts';

const MAX_SHOWN_ARGUMENTS = 20_000;

function Comparison({ before, after }: { before: CallRecord; after: CallRecord }): ReactElement {
  const { value, problem, loading } = useRequest([before.id, after.id], () =>
    Promise.all([before, after].map(({ id }) => api.history.comparable(id))),
  );
  if (problem) return <ProblemView problem={problem} className="m-4" />;
  const [left, right] = value ?? [];
  if (loading || !left || !right) return <Loading>Comparing…</Loading>;
  const titleOf = ({ subject, time }: CallRecord): string => `${subject}, ${whenOf(time)}`;
  const isCut = left.isCut || right.isCut;
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2 p-4">
      {isCut && <p className="text-warn">Only the first two million characters of each are compared.</p>}
      {!isCut && left.text === right.text && <p className="text-ok">The results are the same.</p>}
      <SideBySide
        label="The two results"
        before={left.text}
        after={right.text}
        beforeTitle={titleOf(before)}
        afterTitle={titleOf(after)}
      />
    </div>
  );
}

export function CallDetail({ call }: { call: CallRecord }): ReactElement {
  const { id, serverId, serverName, method, subject, time } = call;
  const baseline = useHistory((history) => history.baseline);
  const [runningId, setRunningId] = useState<string>();
  const params = useRequest([id], () => api.calls.get(id)).value?.params;
  const request = { serverId, method, params: params ?? '{}' };

  async function runAgain(): Promise<void> {
    if (params === undefined || runningId) return;
    const next = crypto.randomUUID();
    setRunningId(next);
    try {
      await ensureConnected(serverId);
      useHistory.setState({ selected: await api.calls.run({ ...request, id: next }) });
    } finally {
      setRunningId(undefined);
    }
  }
  const toggleCompare = (): void => useHistory.setState({ baseline: baseline ? undefined : call });
  useCommand({ id: 'run-again', title: 'Run again', key: 'Enter', run: runAgain });
  useCommand({ id: 'compare', title: baseline ? 'Stop comparing' : 'Compare with another call', run: toggleCompare });

  return (
    <>
      <PageHeader
        title={subject}
        detail={<span className="w-0 flex-1 truncate">{`${serverName} · ${whenOf(time)}`}</span>}
      >
        <Button onClick={toggleCompare}>{baseline ? 'Stop comparing' : 'Compare'}</Button>
        <Button
          variant="primary"
          disabled={params === undefined}
          onClick={runningId ? () => api.calls.cancel(runningId) : runAgain}
        >
          {runningId ? 'Cancel' : 'Run again'}
        </Button>
        <CommandMenu
          commands={[
            { id: 'history-open', title: 'Open in the editor', run: () => openCall(id) },
            { id: 'history-repeat', title: 'Repeat…', run: () => askToRepeat(request, subject) },
            { id: 'history-copy', title: 'Copy as sonde call', run: () => copyCommand(request) },
          ]}
        >
          <IconButton icon={Ellipsis} label="More call actions" />
        </CommandMenu>
      </PageHeader>
      <pre
        role="group"
        aria-label="Arguments"
        tabIndex={0}
        className="mx-4 max-h-36 shrink-0 overflow-auto rounded-md bg-panel p-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap"
      >
        {params && prettyJson(jsonAt(params, ['arguments']) ?? params).slice(0, MAX_SHOWN_ARGUMENTS)}
      </pre>
      {baseline?.id === id && (
        <p className="px-4 pt-2 text-accent">
          Select another call, or run this one again, to see the two side by side.
        </p>
      )}
      {baseline && baseline.id !== id ? (
        <Comparison before={baseline} after={call} />
      ) : (
        <section aria-label="Response" className="flex min-h-0 flex-1 flex-col">
          <ResultView call={call} />
        </section>
      )}
    </>
  );
}
