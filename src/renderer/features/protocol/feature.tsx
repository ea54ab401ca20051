import type { ReactNode } from 'react';
import { LOG_LEVELS } from '#shared/client-settings.ts';
import { api } from '#renderer/app/api.ts';
import type { Command, Feature, RequestProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { selectedServer, useServerState } from '#renderer/features/servers/store.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { ping } from './actions.ts';
import { ClientSettings } from './ClientSettings.tsx';

const RunAsTask = lazyView(() => import('./RunAsTask.tsx'));

function TaskAction(request: RequestProps): ReactNode {
  const { identity } = useServerState(request.server.id);
  const hasTasks = identity?.era === 'legacy' && identity.capabilities.tasks !== undefined;
  const isDeclared = !request.server.spec.options?.client?.without?.includes('tasks');
  return hasTasks && isDeclared && request.method === 'tools/call' && <RunAsTask {...request} />;
}

function commands(): Command[] {
  const selected = selectedServer();
  if (!selected) return [];
  const { server, state } = selected;
  const levels = state.status === 'connected' && state.identity?.capabilities.logging ? LOG_LEVELS : [];
  return [
    {
      id: 'client-settings',
      title: 'Edit roots, revision and capabilities',
      detail: server.spec.name,
      run: () => showServer(server.id, 'settings'),
    },
    ...levels.map((level) => ({
      id: `log-level-${level}`,
      title: `Set log level: ${level}`,
      detail: server.spec.name,
      run: () =>
        api.protocol.setLogLevel({ serverId: server.id, level }).then(() => showNote(`Logging from ${level} up`)),
    })),
  ];
}

export const feature: Feature = {
  commands,
  serverCommands: ({ server, state }) =>
    state.status === 'connected' ? [{ id: 'ping', title: 'Ping', run: () => ping(server.id) }] : [],
  slots: { serverSettings: ClientSettings, requestActions: TaskAction },
};
