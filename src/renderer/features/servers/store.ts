import { create } from 'zustand';
import type { ServerState } from '#shared/contract/servers.ts';
import type { ServerGroup, WorkspaceServer } from '#shared/workspace.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useNavigation } from '#renderer/app/navigation.ts';

interface Servers {
  /** Undefined until the engine has answered. */
  groups?: ServerGroup[];
  states: Record<string, ServerState>;
  home: string;
}

const IDLE: ServerState = { status: 'idle', lists: {} };

export const useServers = create<Servers>(() => ({ states: {}, home: '' }));

export async function followServers(): Promise<void> {
  onEvent('servers.groups', (groups) => useServers.setState({ groups }));
  onEvent('servers.state', ({ id, state }) =>
    useServers.setState(({ states }) => ({ states: { ...states, [id]: state } })),
  );
  useServers.setState(await api.servers.all());
  requestIdleCallback(() => void api.servers.drawn(), { timeout: 100 });
}

export function allServers(groups = useServers.getState().groups): WorkspaceServer[] {
  return groups?.flatMap(({ servers }) => servers) ?? [];
}

export function stateOf(id: string): ServerState {
  return useServers.getState().states[id] ?? IDLE;
}

export const isRunning = ({ status }: ServerState): boolean => status === 'connecting' || status === 'connected';

export function useServerState(id: string): ServerState {
  return useServers(({ states }) => states[id] ?? IDLE);
}

function selectedIn(groups: ServerGroup[] | undefined, id: string | null): WorkspaceServer | undefined {
  const servers = allServers(groups);
  return servers.find((server) => server.id === id) ?? servers[0];
}

export function useSelectedServer(): WorkspaceServer | undefined {
  const id = useNavigation(({ serverId }) => serverId);
  return useServers(({ groups }) => selectedIn(groups, id));
}

/** The server on screen, if the Servers page is. */
export function selectedServer(): ServerProps | undefined {
  const { page, serverId } = useNavigation.getState();
  const server = page === 'servers' ? selectedIn(useServers.getState().groups, serverId) : undefined;
  return server && { server, state: stateOf(server.id) };
}

/** A path with the home folder as `~`. */
export function shortPath(path: string): string {
  const { home } = useServers.getState();
  return home && path.startsWith(home) && /[\\/]/.test(path.charAt(home.length)) ? `~${path.slice(home.length)}` : path;
}
