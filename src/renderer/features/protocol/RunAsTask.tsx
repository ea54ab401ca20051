import type { ReactElement, ReactNode } from 'react';
import { asObject } from '#shared/catalog.ts';
import { withMembers } from '#shared/json-text.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import type { RequestProps } from '#renderer/app/feature.ts';
import { useEntry } from '#renderer/features/calls/EntryEditor.tsx';
import { runRequest } from '#renderer/features/calls/store.ts';
import { useServerState } from '#renderer/features/servers/store.ts';
import { activeTab, keepTab } from '#renderer/features/tools/tabs.ts';

function TaskButton({ server: { id: serverId }, method, params }: RequestProps): ReactElement {
  function run(): void {
    const tab = activeTab(serverId);
    if (!tab) return;
    keepTab(serverId, tab);
    void runRequest(tab.key, { serverId, method, params: () => withMembers(params(), { task: '{}' }) });
  }
  return (
    <CommandButton id="run-as-task" title="Start as a task" run={run}>
      As a task
    </CommandButton>
  );
}

/** In 2025-11-25 the client chooses, for a tool that allows both. Later the server does. */
export default function RunAsTask(request: RequestProps): ReactNode {
  const state = useServerState(request.server.id);
  const entry = useEntry({ server: request.server, state }, 'tools', request.subject);
  return asObject(entry?.value.execution).taskSupport === 'optional' && <TaskButton {...request} />;
}
