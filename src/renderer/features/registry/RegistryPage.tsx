import { type ReactElement, useRef } from 'react';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { openSiteDialog } from '#renderer/features/discovery/open.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Input } from '#renderer/ui/Input.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading, ProblemView, Spinner } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { plural } from '#shared/format.ts';
import { PageSidebar } from '#renderer/ui/page.tsx';
import { ServerDetail } from './ServerDetail.tsx';
import { searchRegistry, useRegistry } from './store.ts';

function SearchBox(): ReactElement {
  const typed = useRegistry((state) => state.typed);
  const box = useRef<HTMLInputElement>(null);
  useCommand({
    id: 'focus-registry-search',
    title: 'Go to the search box',
    key: 'f',
    run: () => box.current?.select(),
  });
  return (
    <form
      className="flex min-w-0 flex-1 gap-1.5"
      onSubmit={(event) => {
        event.preventDefault();
        void searchRegistry(typed);
      }}
    >
      <Input
        ref={box}
        autoFocus
        type="search"
        aria-label="Search the Registry"
        placeholder="A name or a need, like postgres"
        maxLength={500}
        className="flex-1"
        value={typed}
        onChange={({ target }) => useRegistry.setState({ typed: target.value })}
      />
      <Button type="submit">Search</Button>
    </form>
  );
}

/** `io.github.someone/tides`. The part after the slash tells servers apart, so the namespace is cut first. */
function ServerName({ name }: { name: string }): ReactElement {
  const slash = Math.max(0, name.indexOf('/'));
  return (
    <span title={name} className="flex min-w-0 flex-1 font-mono text-sm">
      <span className="truncate text-muted">{name.slice(0, slash)}</span>
      <span className="max-w-3/4 shrink-0 truncate">{name.slice(slash)}</span>
    </span>
  );
}

function Results(): ReactElement {
  const { query = '', searching, servers, problem, selected, status } = useRegistry();
  if (searching && !servers?.length) return <Loading>Searching the Registry…</Loading>;
  if (problem) {
    return (
      <ProblemView problem={problem} className="mx-2">
        <CommandButton id="search-again" title="Try the search again" run={() => searchRegistry(query)}>
          Try again
        </CommandButton>
      </ProblemView>
    );
  }
  if (!servers) return <EmptyState title="Search the MCP Registry" hint="Sonde contacts it only once you search." />;
  if (servers.length === 0)
    return (
      <EmptyState
        title="No server matches"
        hint={status?.syncing ? 'More may come when the sync ends.' : 'Try fewer or other words.'}
      />
    );
  return (
    <VirtualList
      label="Registry servers"
      items={servers}
      rowHeight={44}
      selectedIndex={servers.findIndex(({ name }) => name === selected)}
      nameOf={({ name }) => name}
      onSelect={({ name }) => useRegistry.setState({ selected: name })}
    >
      {({ name, description, options, deprecated }) => (
        <>
          <div className="flex items-center gap-1.5">
            <ServerName name={name} />
            {deprecated && <Badge tone="warn">deprecated</Badge>}
            {[...new Set(options.map(({ kind }) => kind))].map((kind) => (
              <Badge key={kind}>{kind}</Badge>
            ))}
          </div>
          <div className="truncate text-sm text-muted">{description}</div>
        </>
      )}
    </VirtualList>
  );
}

function SyncStatus(): ReactElement | null {
  const { status, searching, problem } = useRegistry();
  if (!status || problem) return null;
  return (
    <div className="mt-auto flex min-h-8 shrink-0 items-center gap-2 border-t px-3 py-1 text-sm text-muted">
      {(status.syncing || searching) && <Spinner />}
      <p className="flex-1">
        {status.syncing ? `Syncing descriptions: ${plural(status.servers, 'server')} so far.` : status.note}
      </p>
      {status.syncing && (
        <CommandButton
          id="stop-sync"
          title="Stop syncing the Registry"
          variant="link"
          run={() => api.registry.stopSync()}
        >
          Stop
        </CommandButton>
      )}
    </div>
  );
}

export default function RegistryPage(): ReactElement {
  const selected = useRegistry((state) => state.selected);
  return (
    <Split name="registry" sizes={[340, undefined]}>
      <PageSidebar actions={<SearchBox />}>
        <Results />
        <SyncStatus />
      </PageSidebar>
      {selected ? (
        <ServerDetail key={selected} name={selected} />
      ) : (
        <EmptyState
          title="Reach a server that you do not have yet"
          hint="Choose one, fill in what it asks for, and approve its command. A site can also advertise its own server."
        >
          <Button onClick={() => openSiteDialog()}>Look up a site</Button>
        </EmptyState>
      )}
    </Split>
  );
}
