import { SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import type { StoredFrame } from '#shared/contract/traffic.ts';
import { prettyJson } from '#shared/json-text.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { CommandIcon } from '#renderer/app/CommandButton.tsx';
import type { Feature } from '#renderer/app/feature.ts';
import { useRuns } from '#renderer/features/calls/store.ts';
import { allServers, selectedServer } from '#renderer/features/servers/store.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { consoleKey, openInConsole, useHeard } from './store.ts';

const SENT_KINDS = new Set(['request', 'notification', 'batch', 'noise']);

async function editFrame(frame: StoredFrame): Promise<void> {
  // A frame of a tap or a capture has no server of its own here, so it goes to its namesake or the selected one.
  const name = frame.source.name.replace(/^.* → /, '');
  const servers = allServers();
  const server =
    servers.find(({ id }) => id === frame.source.id) ??
    servers.find(({ spec }) => spec.name === name) ??
    selectedServer()?.server ??
    servers[0];
  const content = await api.console.editable(frame.id);
  if (!server || !content) return;
  useRuns.setState({ [consoleKey(server.id)]: undefined });
  await openInConsole(server.id, content);
}

function EditAndSend({ frame }: { frame: StoredFrame }): ReactNode {
  if (frame.direction !== 'out' || !SENT_KINDS.has(frame.kind) || allServers().length === 0) return null;
  return (
    <CommandIcon
      id="edit-frame"
      icon={SquarePen}
      label="Edit and send again"
      detail={frame.method}
      run={() => editFrame(frame)}
    />
  );
}

function openAnyCall(call: CallRecord, params: string): Promise<void> {
  useRuns.setState({ [consoleKey(call.serverId)]: { status: 'done', call } });
  return openInConsole(call.serverId, { method: call.method, params: prettyJson(params) });
}

export const feature: Feature = {
  start: () =>
    onEvent('console.heard', ({ serverId, frames }) => {
      if (useHeard.getState()[serverId]) useHeard.setState({ [serverId]: frames });
    }),
  serverTabs: [{ id: 'console', title: 'Console', order: 40, View: lazyView(() => import('./ConsoleTab.tsx')) }],
  openCall: { '*': openAnyCall },
  slots: { frameActions: EditAndSend },
};
