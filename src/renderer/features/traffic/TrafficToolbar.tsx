import { Maximize2, Minimize2, PanelBottomClose, PanelBottomOpen } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import type { TrafficFilter } from '#shared/contract/traffic.ts';
import { plural } from '#shared/format.ts';
import { CommandIcon } from '#renderer/app/CommandButton.tsx';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import { api } from '#renderer/app/api.ts';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { confirm } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Input, Select } from '#renderer/ui/Input.tsx';
import { SCOPE, showTraffic, toggleSize, unfold, useTraffic } from './store.ts';

const FILTERS = {
  'Errors only': 'is:error',
  'Logs only': 'is:log',
  'Hide logs': '-is:log',
  'Sent only': 'is:sent',
  'Received only': 'is:received',
  'Tool calls only': 'method:tools/call',
};

function FilterMenu({ query }: { query: string }): ReactElement {
  const terms = query.split(' ').filter(Boolean);
  const commands = Object.entries(FILTERS).map(([title, term]) => {
    const checked = terms.includes(term);
    const next = checked ? terms.filter((other) => other !== term) : [...terms, term];
    return {
      id: `filter-${term}`,
      title,
      detail: 'Traffic',
      checked,
      run: () => showTraffic({ query: next.join(' ') }),
    };
  });
  return (
    <CommandMenu commands={commands}>
      <Button variant="chip">Filter</Button>
    </CommandMenu>
  );
}

function SizeButtons(): ReactElement {
  const size = useTraffic((traffic) => traffic.size);
  return (
    <div className="flex">
      <CommandIcon
        id="full-traffic"
        icon={size === 'full' ? Minimize2 : Maximize2}
        label={size === 'full' ? 'Shrink the traffic' : 'Enlarge the traffic'}
        run={() => toggleSize('full')}
      />
      <CommandIcon
        id="fold-traffic"
        icon={size === 'folded' ? PanelBottomOpen : PanelBottomClose}
        label={size === 'folded' ? 'Unfold the traffic' : 'Fold the traffic away'}
        shortcut="j"
        run={() => toggleSize('folded')}
      />
    </div>
  );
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
  isResizable: boolean;
  onFollow: () => void;
  onPause: () => void;
  onCleared: () => void;
  onEnterList: () => void;
}

export function TrafficToolbar({
  filter,
  selectedName,
  summary,
  isFollowing,
  isPaused,
  isResizable,
  onFollow,
  onPause,
  onCleared,
  onEnterList,
}: Props): ReactElement {
  const { sources, scope, query } = useTraffic();
  const search = useRef<HTMLInputElement>(null);
  useCommand({ id: 'search-traffic', title: 'Search the traffic', key: 'l', run: () => search.current?.select() });
  const isAll = scope === SCOPE.all;
  useCommand({
    id: 'scope-traffic',
    title: `Show the traffic of ${isAll ? 'the selected server' : 'all servers'}`,
    run: () => showTraffic({ scope: isAll ? SCOPE.selected : SCOPE.all }),
  });

  async function clear(): Promise<void> {
    const whose =
      filter.sourceId === null
        ? 'all servers'
        : (sources.find(({ id }) => id === filter.sourceId)?.name ?? 'this server');
    const body = `The stored frames of ${whose} are deleted. Call history stays.`;
    if (!(await confirm('Clear the traffic?', body, 'Clear'))) return;
    await api.traffic.clear(filter.sourceId);
    useTraffic.setState({ openFrameId: null, scope: isAll ? scope : SCOPE.selected });
    onCleared();
  }

  return (
    <div className="flex h-[38px] shrink-0 items-center gap-1.5 border-b bg-panel pr-2 pl-4">
      <h2 className="mr-1 font-semibold">Traffic</h2>
      <Select
        aria-label="Traffic of"
        className="w-32 shrink-0 text-sm"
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
        onFocus={unfold}
        onKeyDown={({ key }) => (key === 'ArrowDown' || key === 'Enter') && onEnterList()}
      />
      <span className="px-1 text-sm whitespace-nowrap text-muted tabular-nums max-lg:sr-only">{summary}</span>
      <FilterMenu query={query} />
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
      {isResizable && <SizeButtons />}
    </div>
  );
}
