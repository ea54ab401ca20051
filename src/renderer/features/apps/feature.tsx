import type { ReactElement, ReactNode } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { api } from '#renderer/app/api.ts';
import type { Feature } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { useAppCalls } from './store.ts';

function OpenButton({ call }: { call: CallRecord }): ReactElement {
  function open(): void {
    useAppCalls.setState({ [call.serverId]: call });
    showServer(call.serverId, 'app');
  }
  useCommand({ id: 'open-app', title: 'Open app', detail: call.subject, run: open });
  return <Button onClick={open}>Open app</Button>;
}

/** An app is the server's code, so it runs only when asked for. */
function OpenApp({ call }: { call: CallRecord }): ReactNode {
  const { serverId, subject: tool, method } = call;
  const { value: hasApp } = useRequest(
    [call.id],
    async () => method === 'tools/call' && api.apps.has({ serverId, tool }),
  );
  return hasApp && <OpenButton call={call} />;
}

export const feature: Feature = {
  serverTabs: [
    {
      id: 'app',
      title: 'App',
      order: 15,
      when: ({ server }) => useAppCalls.getState()[server.id] !== undefined,
      View: lazyView(() => import('./AppTab.tsx')),
    },
  ],
  slots: { responseActions: OpenApp },
};
