import type { ReactNode } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import type { Feature } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { useAppCalls } from './store.ts';

function open(call: CallRecord): void {
  useAppCalls.setState({ [call.serverId]: call });
  showServer(call.serverId, 'app');
}

/** An app is the server's code, so it runs only when asked for. */
function OpenApp({ call }: { call: CallRecord }): ReactNode {
  const { serverId, subject: tool, method } = call;
  const { value: hasApp } = useRequest(
    [call.id],
    async () => method === 'tools/call' && api.apps.has({ serverId, tool }),
  );
  return (
    hasApp && (
      <CommandButton
        id="open-app"
        title="Open app"
        detail={tool}
        variant="chip"
        className="text-accent!"
        run={() => open(call)}
      />
    )
  );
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
