import { SAMPLE_SERVER_ID } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import type { Command, ServerProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';

export async function trySample(): Promise<void> {
  await api.servers.addSample();
  showServer(SAMPLE_SERVER_ID, 'tools');
  await api.servers.connect({ id: SAMPLE_SERVER_ID });
}

async function remove({ id, spec, file, overridden }: ServerProps['server']): Promise<void> {
  // An imported server comes back by opening its file again, so only what exists nowhere else is worth a question.
  const isOnlyHere = (!file && id !== SAMPLE_SERVER_ID) || overridden;
  if (
    isOnlyHere &&
    !(await confirm(`Remove ${spec.name}?`, 'Its settings and secrets in Sonde are deleted.', 'Remove'))
  )
    return;
  await api.servers.remove(id);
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

export function connectionCommands({ server: { id }, state: { status } }: ServerProps): Command[] {
  const connect = (): Promise<void> => api.servers.connect({ id });
  if (status === 'idle' || status === 'failed') return [{ id: 'connect', title: 'Connect', key: 'r', run: connect }];
  return [
    { id: 'restart', title: 'Restart', key: 'r', run: connect },
    { id: 'disconnect', title: 'Disconnect', run: () => api.servers.disconnect(id) },
  ];
}
