import clsx from 'clsx';
import { Play, X } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import { clientName } from '#shared/config/client-names.ts';
import type { ServerState } from '#shared/contract/servers.ts';
import type { ServerGroup, WorkspaceServer } from '#shared/workspace.ts';
import { chooseFiles } from '#renderer/app/files.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { scrollIntoView } from '#renderer/ui/scroll-into-view.ts';
import { ProblemView } from '#renderer/ui/states.tsx';
import { indexAfterKey } from '#renderer/ui/VirtualList.tsx';
import { closeFile, groupName } from './actions.ts';
import { connectAll } from './connect-all.tsx';
import { shortPath, useSelectedServer, useServers, useServerState } from './store.ts';

const DOTS: Record<ServerState['status'], string> = {
  idle: 'bg-edge',
  connecting: 'bg-warn',
  connected: 'bg-ok',
  failed: 'bg-bad',
};

function ServerRow({ server, isSelected }: { server: WorkspaceServer; isSelected: boolean }): ReactElement {
  const state = useServerState(server.id);
  const { name, transport, disabled } = server.spec;
  const idleNote = disabled ? 'disabled' : server.overridden ? 'edited' : transport;
  return (
    <button
      type="button"
      ref={isSelected ? scrollIntoView : undefined}
      data-server-row
      aria-label={name}
      aria-description={state.status}
      aria-current={isSelected}
      tabIndex={isSelected ? 0 : -1}
      title={name}
      onClick={() => showServer(server.id)}
      className={clsx(
        'flex h-7 w-full items-center gap-2 rounded-md px-2 text-left',
        isSelected ? 'bg-selected' : 'hover:bg-raised',
      )}
    >
      <span className={clsx('size-2 shrink-0 rounded-full', DOTS[state.status])} />
      <span className="flex-1 truncate">{name}</span>
      {state.status !== 'connected' && (
        <span className={clsx('text-sm', state.status === 'failed' ? 'text-bad' : 'text-muted')}>
          {state.status === 'idle' ? idleNote : state.status}
        </span>
      )}
      <Slot name="serverBadge" server={server} state={state} />
    </button>
  );
}

function Group({ group, selectedId }: { group: ServerGroup; selectedId: string | undefined }): ReactElement {
  const { file, client, servers, problems } = group;
  const title = file ? `${client === 'generic' ? '' : `${clientName(client)} · `}${shortPath(file)}` : 'Added here';
  return (
    <div role="group" aria-label={title} className="group/file">
      <div className="relative flex h-7 items-center px-2 text-xs text-muted">
        {file && client !== 'generic' && <span className="shrink-0 whitespace-pre">{`${clientName(client)} · `}</span>}
        {/* Right to left, so that a long path loses its start and keeps its file name. */}
        <span title={file ?? undefined} dir="rtl" className="mr-auto truncate">
          <bdi>{file ? shortPath(file) : title}</bdi>
        </span>
        <div className="absolute right-0 flex bg-panel opacity-0 group-hover/file:opacity-100 focus-within:opacity-100">
          {servers.length > 1 && (
            <IconButton icon={Play} label={`Connect all of ${groupName(group)}`} onClick={() => connectAll(servers)} />
          )}
          {file && <IconButton icon={X} label={`Close ${shortPath(file)}`} onClick={() => closeFile(group)} />}
        </div>
      </div>
      {servers.map((server) => (
        <ServerRow key={server.id} server={server} isSelected={server.id === selectedId} />
      ))}
      {servers.length + problems.length === 0 && <p className="px-2 text-sm text-muted">No servers in this file.</p>}
      {problems.map((problem, index) => (
        <ProblemView key={index} problem={problem} tone="warn" className="mt-1 text-sm" />
      ))}
    </div>
  );
}

function moveSelection(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-server-row]')];
  const current = rows.indexOf(event.target as HTMLElement);
  const next = current === -1 ? undefined : rows[indexAfterKey(event.key, current, rows.length) ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}

export function Sidebar(): ReactElement {
  const groups = useServers((servers) => servers.groups);
  const selectedId = useSelectedServer()?.id;
  return (
    <nav aria-label="Server list" className="flex min-h-0 flex-1 flex-col bg-panel">
      <div className="flex flex-wrap gap-1.5 p-2">
        <Slot name="sidebarActions" />
        <Button onClick={chooseFiles}>Open config</Button>
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-2 pb-2" onKeyDown={moveSelection}>
        {groups?.map((group) => (
          <Group key={group.file} group={group} selectedId={selectedId} />
        ))}
        <Slot name="sidebarSection" />
      </div>
    </nav>
  );
}
