import { RefreshCw } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, type ReactNode, useMemo, useRef, useState } from 'react';
import type { ListKind } from '#shared/catalog.ts';
import type { EntrySummary, ServerState } from '#shared/contract/servers.ts';
import type { Problem } from '#shared/problem.ts';
import { escapeRegExp, withoutMarks } from '#shared/text.ts';
import { api } from '#renderer/app/api.ts';
import { CommandIcon } from '#renderer/app/CommandButton.tsx';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Input } from '#renderer/ui/Input.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { Subject } from '#renderer/ui/Subject.tsx';
import { indexAfterKey, VirtualList } from '#renderer/ui/VirtualList.tsx';
import { NotConnected } from './NotConnected.tsx';

interface Props extends ServerProps {
  /** Their entries are listed one after the other. */
  kinds: ListKind[];
  /** Plural and lower case. */
  noun: string;
  selectedKey: string | undefined;
  onSelect: (key: string, kind: ListKind) => void;
  badge?: (entry: EntrySummary) => ReactNode;
}

type Row = EntrySummary & { kind: ListKind };

/** Those that match by name come first. */
function matching(rows: Row[], query: string): Row[] {
  // Patterns, since a lower-case copy of each row would stall the first key in a long list.
  const words = (query.match(/\S+/g) ?? []).map((word) => new RegExp(escapeRegExp(word), 'i'));
  if (words.length === 0) return rows;
  const [byName, others]: [Row[], Row[]] = [[], []];
  for (const row of rows) {
    const { key, title = '', summary } = row;
    if (words.every((word) => word.test(key))) byName.push(row);
    else if (words.every((word) => word.test(key) || word.test(title) || word.test(summary))) others.push(row);
  }
  return byName.concat(others);
}

interface NothingChosenProps {
  state: ServerState;
  kinds: ListKind[];
  /** Singular and lower case. */
  noun: string;
  hint: string;
  children?: ReactNode;
}

const problemIn = ({ lists }: ServerState, kinds: ListKind[]): Problem | undefined =>
  kinds.map((kind) => lists[kind]?.problem).find(Boolean);

/** Stands beside an `EntryList`, in place of an entry's editor. It has more room to say why a list is empty. */
export function NothingChosen({ state, kinds, noun, hint, children }: NothingChosenProps): ReactElement {
  const hasEntries = kinds.some((kind) => state.lists[kind]?.count);
  const problem = hasEntries ? undefined : problemIn(state, kinds);
  if (problem)
    return (
      <ProblemView problem={problem} className="m-2">
        {children}
      </ProblemView>
    );
  const words = hasEntries
    ? { title: `Choose a ${noun}`, hint }
    : { title: `No ${noun}s`, hint: 'The server lists none.' };
  return <EmptyState {...words}>{children}</EmptyState>;
}

/** A server's tools, resources or prompts, with a filter. */
export function EntryList({ server, state, kinds, noun, selectedKey, onSelect, badge }: Props): ReactElement {
  const [query, setQuery] = useState('');
  const serverId = server.id;
  const { value: all, problem } = useRequest([serverId, kinds.map((kind) => state.lists[kind]?.version)], async () => {
    const lists = kinds.map(async (kind) =>
      (await api.servers.entries({ serverId, kind })).map((entry): Row => Object.assign(entry, { kind })),
    );
    return (await Promise.all(lists)).flat();
  });
  const rows = useMemo(() => matching(all ?? [], query), [all, query]);
  const selectedIndex = useMemo(() => rows.findIndex(({ key }) => key === selectedKey), [rows, selectedKey]);
  const isExplainedBeside = selectedKey === undefined && !all?.length;
  const listProblem = problem ?? (isExplainedBeside ? undefined : problemIn(state, kinds));
  const filter = useRef<HTMLInputElement>(null);
  const refresh = (): Promise<unknown> => Promise.all(kinds.map((kind) => api.servers.refresh({ serverId, kind })));
  useCommand({ id: 'filter-list', title: `Filter ${noun}`, key: 'p', run: () => filter.current?.select() });

  function onFilterKey(event: KeyboardEvent): void {
    // Home and End belong to the text.
    const moved = event.key.startsWith('Arrow') ? indexAfterKey(event.key, selectedIndex, rows.length) : undefined;
    const row = rows[event.key === 'Enter' ? Math.max(0, selectedIndex) : (moved ?? -1)];
    if (!row) return;
    event.preventDefault();
    onSelect(row.key, row.kind);
  }

  if (!kinds.some((kind) => state.lists[kind])) return <NotConnected state={state} what={`its ${noun}`} />;
  return (
    <>
      <div className="flex shrink-0 items-center gap-1 p-2">
        <Input
          type="search"
          ref={filter}
          aria-label={`Filter ${noun}`}
          placeholder={`Filter ${noun}`}
          className="flex-1"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={onFilterKey}
        />
        <CommandIcon
          id="refresh-list"
          icon={RefreshCw}
          label={`Refresh ${noun}`}
          disabled={state.status !== 'connected'}
          run={refresh}
        />
      </div>
      {listProblem && <ProblemView problem={listProblem} tone="warn" className="mx-2 mb-2 text-sm" />}
      {!all && !problem && <Loading>Reading {noun}…</Loading>}
      {query && all && rows.length === 0 && <EmptyState title="Nothing matches" />}
      {rows.length > 0 && (
        <VirtualList
          label={`List of ${noun}`}
          items={rows}
          rowHeight={44}
          selectedIndex={selectedIndex}
          nameOf={({ key }) => key}
          onSelect={({ key, kind }) => onSelect(key, kind)}
        >
          {(row) => (
            <>
              <div title={row.key} className="flex items-center gap-1.5">
                <Subject text={row.key} className="font-mono text-sm" />
                {row.problem && <Badge tone="bad">malformed</Badge>}
                {badge?.(row)}
              </div>
              <div className="truncate text-sm text-muted">
                {row.hint === 'destructive' && <span className="text-warn">destructive · </span>}
                {row.problem ?? (withoutMarks(row.summary) || row.title)}
              </div>
            </>
          )}
        </VirtualList>
      )}
    </>
  );
}
