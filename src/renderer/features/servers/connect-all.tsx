import { plural } from '#shared/format.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { LaunchLine } from './LaunchLine.tsx';
import { isRunning, stateOf } from './store.ts';

/** It asks first, since it runs commands that the user may not have looked at. Disabled servers are left out. */
export async function connectAll(servers: WorkspaceServer[]): Promise<void> {
  const wanted = servers.filter(({ id, spec }) => !spec.disabled && !isRunning(stateOf(id)));
  if (wanted.length === 0) return showNote('Each of them is connected or disabled');
  const list = (
    <ul className="-mx-4 flex flex-col gap-2">
      {wanted.map(({ id, spec }) => (
        <li key={id}>
          <p className="mb-1 truncate px-4 font-medium">{spec.name}</p>
          <LaunchLine spec={spec} />
        </li>
      ))}
    </ul>
  );
  if (await confirm(`Connect ${plural(wanted.length, 'server')}?`, list, 'Connect all'))
    await Promise.all(wanted.map(({ id }) => api.servers.connect({ id })));
}
