import { Ellipsis } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { openCall } from '#renderer/features/calls/store.ts';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { ResultView } from '#renderer/features/results/ResultView.tsx';
import { IconButton } from '#renderer/ui/Button.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { SideBySide } from '#renderer/ui/SideBySide.tsx';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { whenOf } from '#renderer/ui/when.ts';
import { askToRepeat, copyCommand } from './actions.tsx';
import { connectUnlessStopped } from './connect.ts';
import { useHistory } from './store.ts';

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
  const [running, setRunning] = useState<AbortController>();
  const stored = useRequest([id], () => api.calls.get(id));
  const params = stored.value?.params;
  const request = { serverId, method, params: params ?? '{}' };
  const argumentsText = useMemo(() => (params ? prettyJson(jsonAt(params, ['arguments']) ?? params) : ''), [params]);

  async function runAgain(): Promise<void> {
    const stop = new AbortController();
    setRunning(stop);
    try {
      if (!(await connectUnlessStopped(serverId, stop.signal))) return;
      const next = crypto.randomUUID();
      stop.signal.addEventListener('abort', () => void api.calls.cancel(next));
      useHistory.setState({ selected: await api.calls.run({ ...request, id: next }) });
    } finally {
      setRunning(undefined);
    }
  }
  const toggleCompare = (): void => useHistory.setState({ baseline: baseline ? undefined : call });
  const main = running
    ? { title: 'Cancel the call', children: 'Cancel', shortcut: '.', run: () => running.abort() }
    : { title: 'Run again', shortcut: 'Enter', run: runAgain };

  return (
    <>
      <PageHeader
        title={subject}
        detail={<span className="w-0 flex-1 truncate">{`${whenOf(time)} · ${serverName}`}</span>}
      >
        <CommandButton
          id="compare"
          title={baseline ? 'Stop comparing' : 'Compare with another call'}
          run={toggleCompare}
        >
          {baseline ? 'Stop comparing' : 'Compare'}
        </CommandButton>
        <CommandButton id="run-again" variant="primary" disabled={params === undefined} {...main} />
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
      {stored.problem && <ProblemView problem={stored.problem} className="mx-4 mb-2" />}
      <pre
        role="group"
        aria-label="Arguments"
        tabIndex={0}
        className="mx-4 max-h-36 shrink-0 overflow-auto rounded-md bg-panel p-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap"
      >
        {argumentsText.slice(0, MAX_SHOWN_ARGUMENTS)}
        {argumentsText.length > MAX_SHOWN_ARGUMENTS && '… Open it in the editor for the rest.'}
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
