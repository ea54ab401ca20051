import { type ReactElement, useRef } from 'react';
import type { TrafficFilter } from '#shared/contract/traffic.ts';
import { plural } from '#shared/format.ts';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import { api } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Input, Select } from '#renderer/ui/Input.tsx';
import { Menu } from '#renderer/ui/Menu.tsx';
import { SCOPE, useTraffic } from './store.ts';

const FILTERS = {
  'Errors only': 'is:error',
  'Logs only': 'is:log',
  'Hide logs': '-is:log',
  'Sent only': 'is:sent',
  'Received only': 'is:received',
  'Tool calls only': 'method:tools/call',
};

function toggleTerm(term: string): void {
  const terms = useTraffic.getState().query.split(' ').filter(Boolean);
  useTraffic.setState({
    query: (terms.includes(term) ? terms.filter((other) => other !== term) : [...terms, term]).join(' '),
  });
}

async function exportFrames(filter: TrafficFilter): Promise<void> {
  const saved = await api.traffic.export(filter);
  if (saved) showNote(`Saved ${plural(saved.frames, 'frame')} to ${saved.path}`);
}

interface Props {
  filter: TrafficFilter;
  selectedName: string | undefined;
  summary: string;
  isFollowing: boolean;
  isPaused: boolean;
  onFollow: () => void;
  onPause: () => void;
  onCleared: () => void;
}

export function TrafficToolbar({
  filter,
  selectedName,
  summary,
  isFollowing,
  isPaused,
  onFollow,
  onPause,
  onCleared,
}: Props): ReactElement {
  const { sources, scope, query } = useTraffic();
  const search = useRef<HTMLInputElement>(null);
  useCommand({ id: 'search-traffic', title: 'Search the traffic', key: 'l', run: () => search.current?.select() });

  async function clear(): Promise<void> {
    const whose =
      filter.sourceId === null
        ? 'all servers'
        : (sources.find(({ id }) => id === filter.sourceId)?.name ?? 'this server');
    if (
      !(await confirm('Clear the traffic?', `The stored frames of ${whose} are deleted. Call history stays.`, 'Clear'))
    )
      return;
    await api.traffic.clear(filter.sourceId);
    useTraffic.setState({ openFrameId: null, scope: scope === SCOPE.all ? scope : SCOPE.selected });
    onCleared();
  }

  return (
    <div className="flex h-[38px] shrink-0 items-center gap-1.5 border-b bg-panel pr-3 pl-4">
      <h2 className="mr-1 font-semibold">Traffic</h2>
      <Select
        aria-label="Traffic of"
        className="max-w-40 text-sm"
        value={scope}
        onChange={({ target }) => useTraffic.setState({ scope: target.value })}
      >
        <option value={SCOPE.selected}>{selectedName ?? 'Selected server'}</option>
        <option value={SCOPE.all}>All servers</option>
        {sources.map(({ id, name }) => (
          <option key={id} value={id}>
            Only {name}
          </option>
        ))}
      </Select>
      <Input
        ref={search}
        type="search"
        aria-label="Search traffic"
        placeholder="Search, or filter: method:tools/call is:error"
        className="flex-1 font-mono text-sm"
        maxLength={2000}
        value={query}
        onChange={({ target }) => useTraffic.setState({ query: target.value })}
      />
      <span className="px-1 text-sm whitespace-nowrap text-muted tabular-nums">{summary}</span>
      <Menu items={Object.entries(FILTERS).map(([title, term]) => ({ title, run: () => toggleTerm(term) }))}>
        <Button variant="chip">Filter</Button>
      </Menu>
      <CommandChip
        id="follow-traffic"
        title="Follow the newest traffic"
        label="Follow"
        pressed={isFollowing}
        run={onFollow}
      />
      <CommandChip
        id="pause-traffic"
        title="Pause the traffic list, and keep recording"
        label="Pause"
        pressed={isPaused}
        run={onPause}
      />
      <CommandChip id="clear-traffic" title="Clear the traffic…" label="Clear" run={clear} />
      <CommandChip
        id="export-traffic"
        title="Export the traffic as JSON Lines…"
        label="Export"
        run={() => exportFrames(filter)}
      />
    </div>
  );
}
