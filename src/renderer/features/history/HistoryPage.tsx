import { Trash2 } from 'lucide-react';
import { type ReactElement, useDeferredValue, useState } from 'react';
import { formatDuration } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { Boundary } from '#renderer/app/Boundary.tsx';
import { confirm } from '#renderer/app/dialogs.tsx';
import { CommandButton, CommandIcon } from '#renderer/app/CommandButton.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { useRecentCalls } from '#renderer/features/calls/store.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Input } from '#renderer/ui/Input.tsx';
import { PageSidebar } from '#renderer/ui/page.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { Subject } from '#renderer/ui/Subject.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { whenOf } from '#renderer/ui/when.ts';
import { CallDetail } from './CallDetail.tsx';
import { useHistory } from './store.ts';

const PAGE = 500;

async function clear(): Promise<void> {
  if (
    !(await confirm('Clear the history?', 'All past calls and their results are deleted. Collections stay.', 'Clear'))
  )
    return;
  await api.history.clear();
  useHistory.setState({ selected: undefined, baseline: undefined });
}

export default function HistoryPage(): ReactElement {
  const { text, selected: chosen, baseline } = useHistory();
  const [limit, setLimit] = useState(PAGE);
  const newest = useRecentCalls((recent) => recent[0]?.id);
  const wanted = useDeferredValue(text);
  const { value: found, problem } = useRequest([wanted, limit, newest], () =>
    api.history.search({ text: wanted, limit }),
  );
  if (!found && !problem) return <Loading>Reading the history…</Loading>;
  const calls = found ?? [];
  if (!newest && found?.length === 0 && !text)
    return (
      <EmptyState
        title="No calls yet"
        hint="Every call that you run is kept here with its result, to search, run again and compare."
      />
    );
  const selected = calls.find(({ id }) => id === chosen?.id) ?? calls[0];
  const actions = (
    <>
      <Input
        type="search"
        aria-label="Search history"
        placeholder="Search calls and results"
        maxLength={2000}
        className="w-0 flex-1"
        value={text}
        onChange={({ target }) => useHistory.setState({ text: target.value })}
      />
      <CommandIcon id="clear-history" icon={Trash2} label="Clear the history…" className="self-center" run={clear} />
    </>
  );
  return (
    <Split name="history" sizes={[340, undefined]}>
      <PageSidebar actions={actions}>
        {selected && (
          <VirtualList
            label="Calls"
            items={calls}
            rowHeight={44}
            selectedIndex={calls.indexOf(selected)}
            onSelect={(call) => useHistory.setState({ selected: call })}
            nameOf={({ subject }) => subject}
          >
            {({ id, subject, serverName, time, outcome, latencyMs }) => (
              <>
                <div className="flex items-center gap-2 font-mono text-sm">
                  <Subject text={subject} />
                  {id === baseline?.id && <Badge tone="accent">compared with</Badge>}
                  <span className={`ml-auto shrink-0 ${outcome === 'ok' ? 'text-ok' : 'text-bad'}`}>
                    {outcome === 'ok' ? formatDuration(latencyMs) : outcome.replace('-', ' ')}
                  </span>
                </div>
                <div className="flex justify-between gap-2 text-sm text-muted">
                  <span className="truncate">{serverName}</span>
                  <span className="shrink-0 tabular-nums">{whenOf(time)}</span>
                </div>
              </>
            )}
          </VirtualList>
        )}
        {calls.length >= limit && (
          <CommandButton id="older-calls" title="Show older calls" variant="link" run={() => setLimit(limit * 4)} />
        )}
      </PageSidebar>
      <Boundary key={selected?.id}>
        {problem && <ProblemView problem={problem} className="m-4" />}
        {selected && <CallDetail call={selected} />}
        {found?.length === 0 && (
          <EmptyState title="No call matches" hint="The search looks in names, servers, arguments and results." />
        )}
      </Boundary>
    </Split>
  );
}
