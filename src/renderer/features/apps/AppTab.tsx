import { type ReactElement, type ReactNode, useRef, useState } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { api } from '#renderer/app/api.ts';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import type { ServerProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { NotConnected } from '#renderer/features/servers/NotConnected.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { useAppCalls } from './store.ts';
import { useApp } from './use-app.ts';

function AppView({ call, onReload }: { call: CallRecord; onReload: () => void }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const frame = useRef<HTMLIFrameElement>(null);
  const { app, problem } = useApp(call.id, box, frame);
  async function close(): Promise<void> {
    if (app) await api.apps.close(app.id);
    useAppCalls.setState({ [call.serverId]: undefined });
    showServer(call.serverId, 'tools');
  }
  const reach = app && (app.origins.length > 0 ? `May reach ${app.origins.join(', ')}` : 'No network');
  return (
    <>
      <div className="flex h-9 shrink-0 items-center gap-2 border-b px-4">
        <h3 className="max-w-[40%] truncate font-mono text-sm">{app?.uri ?? call.subject}</h3>
        <p className="flex-1 truncate text-sm text-muted" title={reach}>
          {reach}
        </p>
        {app && app.withheld.length > 0 && (
          <Badge tone="warn" className="max-w-[30%] truncate" title="Only origins are taken, and no device is granted">
            Withheld: {app.withheld.join(', ')}
          </Badge>
        )}
        <CommandChip id="reload-app" title="Reload the app" label="Reload" run={onReload} />
        <CommandChip id="close-app" title="Close the app" label="Close app" run={close} />
      </div>
      <div ref={box} className="flex min-h-0 flex-1 flex-col">
        {problem && <ProblemView problem={problem} className="m-4" />}
        {!app && !problem && <Loading>Reading the app…</Loading>}
        {app && (
          // It keeps an origin, but never Sonde's: no pop-ups, downloads, dialogs or navigation of the window.
          <iframe
            ref={frame}
            title={`App of ${call.subject}`}
            src={app.url}
            sandbox="allow-scripts allow-same-origin allow-forms"
            referrerPolicy="no-referrer"
            className="size-full"
          />
        )}
      </div>
    </>
  );
}

export default function AppTab({ server, state }: ServerProps): ReactNode {
  const call = useAppCalls((calls) => calls[server.id]);
  const [loads, setLoads] = useState(0);
  if (state.status !== 'connected' || !state.lists.tools) return <NotConnected state={state} what="the app" />;
  return call && <AppView key={`${call.id} ${loads}`} call={call} onReload={() => setLoads(loads + 1)} />;
}
