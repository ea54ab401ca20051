import { SAMPLE_SERVER_ID, type ServerGroup } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import type { Command, ServerProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { connectAll } from './connect-all.tsx';
import { dropEdits } from './edits.ts';
import { allServers, isRunning, shortPath, stateOf, useServers } from './store.ts';

export async function trySample(): Promise<void> {
  await api.servers.addSample();
  showServer(SAMPLE_SERVER_ID, 'tools');
  await api.servers.connect({ id: SAMPLE_SERVER_ID });
}

async function remove({ id, spec, file, overridden }: ServerProps['server']): Promise<void> {
  // An imported server comes back by opening its file again, so only what exists nowhere else is worth a question.
  const isOnlyHere = (!file && id !== SAMPLE_SERVER_ID) || overridden;
  const body = 'Its settings and secrets in Sonde are deleted.';
  if (isOnlyHere && !(await confirm(`Remove ${spec.name}?`, body, 'Remove'))) return;
  await api.servers.remove(id);
  await dropEdits(id);
}

export function editCommands({ server }: ServerProps): Command[] {
  const { id } = server;
  return [
    { id: 'edit-server', title: 'Edit', run: () => showServer(id, 'settings') },
    {
      id: 'duplicate-server',
      title: 'Duplicate',
      run: async () => showServer(await api.servers.duplicate(id), 'settings'),
    },
    { id: 'remove-server', title: 'Remove', run: () => remove(server) },
  ];
}

export function connectionCommands({ server: { id }, state }: ServerProps): Command[] {
  const connect = (): Promise<void> => api.servers.connect({ id });
  if (!isRunning(state)) return [{ id: 'connect', title: 'Connect', key: 'r', run: connect }];
  return [
    { id: 'restart', title: 'Restart', key: 'r', run: connect },
    { id: 'disconnect', title: 'Disconnect', run: () => api.servers.disconnect(id) },
  ];
}

export async function closeFile({ file, servers }: ServerGroup): Promise<void> {
  const body = 'Your local edits to its servers are deleted. The file is not touched.';
  if (servers.some(({ overridden }) => overridden) && !(await confirm('Close this file?', body, 'Close file'))) return;
  if (file) await api.servers.removeFile(file);
}

export const groupName = ({ file }: ServerGroup): string => (file ? shortPath(file) : 'those added here');

function commandsOfGroup(group: ServerGroup): Command[] {
  const name = groupName(group);
  const connect = { id: `connect-${name}`, title: `Connect all of ${name}…`, run: () => connectAll(group.servers) };
  const close = { id: `close-${name}`, title: `Close config ${name}`, run: () => closeFile(group) };
  return [...(group.servers.length > 1 ? [connect] : []), ...(group.file ? [close] : [])];
}

export function groupCommands(): Command[] {
  const running = allServers().filter(({ id }) => isRunning(stateOf(id)));
  const run = (): Promise<unknown> => Promise.all(running.map(({ id }) => api.servers.disconnect(id)));
  return [
    ...(useServers.getState().groups ?? []).flatMap(commandsOfGroup),
    ...(running.length > 0 ? [{ id: 'disconnect-all', title: 'Disconnect all servers', run }] : []),
  ];
}
