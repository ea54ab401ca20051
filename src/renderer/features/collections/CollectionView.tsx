import { Ellipsis } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { RequestResult } from '#shared/collections/model.ts';
import type { CollectionContents, CollectionSummary } from '#shared/contract/collections.ts';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { formatCount, formatDuration } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { showPage } from '#renderer/app/navigation.ts';
import { copyText } from '#renderer/app/toasts.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { FilePath } from '#renderer/features/configs/FilePath.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { Verdict } from './RequestOutcome.tsx';
import { RequestPane } from './RequestPane.tsx';
import { runCollection } from './run.tsx';
import { type RunState, showCollection, useCollectionRuns, useSelection } from './store.ts';
import { useRequestDraft } from './use-request-draft.ts';

const SHELL = navigator.userAgent.includes('Windows') ? 'powershell' : 'posix';

function RunStatus({ run: { isRunning, total, latest } }: { run: RunState }): ReactElement {
  const failed = latest.filter(({ passed }) => !passed).length;
  const unrun = total - latest.length;
  return (
    <>
      {isRunning && (
        <progress
          aria-label="Progress of the run"
          className="h-2 w-32 shrink-0 accent-primary"
          value={latest.length}
          max={total}
        />
      )}
      <output
        aria-label="Result of the run"
        className={`shrink-0 tabular-nums ${failed > 0 ? 'text-bad' : unrun > 0 ? 'text-muted' : 'text-ok'}`}
      >
        {formatCount(latest.length - failed)} passed, {formatCount(failed)} failed
        {unrun > 0 && `, ${formatCount(unrun)} ${isRunning ? 'to go' : 'not run'}`}
      </output>
    </>
  );
}

function Header({
  summary: { path, name },
  children,
}: {
  summary: CollectionSummary;
  children?: ReactNode;
}): ReactElement {
  async function move(): Promise<void> {
    const moved = await api.collections.move(path);
    if (moved) showCollection(moved);
  }
  const place = <FilePath path={path} className="w-0 flex-1 font-mono text-sm" />;
  return (
    <PageHeader title={name} detail={place} className="border-b">
      {children}
      <CommandMenu
        commands={[
          {
            id: 'collection-copy',
            title: 'Copy as sonde run',
            run: () => copyText(joinCommandLine(['sonde', 'run', path], SHELL)),
          },
          { id: 'collection-move', title: 'Move to…', detail: name, run: move },
          { id: 'collection-close', title: 'Close collection', detail: name, run: () => api.collections.close(path) },
        ]}
      >
        <IconButton icon={Ellipsis} label="More collection actions" />
      </CommandMenu>
    </PageHeader>
  );
}

function Requests({ summary, contents }: { summary: CollectionSummary; contents: CollectionContents }): ReactElement {
  const { path } = summary;
  const { requests } = contents;
  const index = useSelection((selection) => Math.min(selection.index, requests.length - 1));
  const run = useCollectionRuns((runs) => runs[path]);
  const draft = useRequestDraft(path, contents, index);
  const runAll = (): Promise<void> => draft.save((saved) => runCollection(path, saved));
  const main = run?.isRunning
    ? { title: 'Stop the run', children: 'Stop', shortcut: '.', run: () => api.collections.stop(path) }
    : { title: 'Run all', shortcut: 'Enter', run: runAll };
  const resultAt = (at: number): RequestResult | undefined => {
    const known = run?.results[at];
    return known && known.request === JSON.stringify(requests[at]) ? known.result : undefined;
  };
  return (
    <>
      <Header summary={summary}>
        {run && <RunStatus run={run} />}
        <CommandButton id="run-collection" variant="primary" disabled={requests.length === 0} {...main} />
      </Header>
      {draft.request ? (
        <Split name="collection" sizes={[280, undefined]}>
          <div className="flex min-h-0 flex-1 flex-col py-2">
            <VirtualList
              label="Requests"
              items={[...requests.keys()]}
              rowHeight={30}
              selectedIndex={index}
              onSelect={(at) => useSelection.setState({ index: at })}
              nameOf={(at) => requests[at]?.name ?? ''}
            >
              {(at) => {
                const result = resultAt(at);
                return (
                  <div className="flex items-center gap-2">
                    {result ? (
                      <Verdict passed={result.passed} />
                    ) : (
                      <span className="mx-1 size-1.5 shrink-0 rounded-full bg-edge" />
                    )}
                    <span title={requests[at]?.name} className="flex-1 truncate">
                      {requests[at]?.name}
                    </span>
                    <span className="text-sm whitespace-nowrap text-muted">
                      {result?.latencyMs === undefined ? requests[at]?.kind : formatDuration(result.latencyMs)}
                    </span>
                  </div>
                );
              }}
            </VirtualList>
          </div>
          <RequestPane
            path={path}
            contents={contents}
            index={index}
            request={draft.request}
            draft={draft}
            result={resultAt(index)}
          />
        </Split>
      ) : (
        <EmptyState title="No requests yet" hint="Press Save beside Run, or Save as test above a response.">
          <Button onClick={() => showPage('servers')}>Go to Servers</Button>
        </EmptyState>
      )}
    </>
  );
}

export function CollectionView({ summary }: { summary: CollectionSummary }): ReactElement {
  const { value, problem } = useRequest([summary.revision, summary.problem], () => api.collections.get(summary.path));
  if (value) return <Requests summary={summary} contents={value} />;
  return (
    <>
      <Header summary={summary} />
      {problem ? <ProblemView problem={problem} className="m-4" /> : <Loading>Reading the collection…</Loading>}
    </>
  );
}
