import type { ReactElement } from 'react';
import type { ServerState } from '#shared/contract/servers.ts';
import { EmptyState, Loading } from '#renderer/ui/states.tsx';

/** Stands in for a tab that needs a connection. `what` is what it would show, such as "its tools". */
export function NotConnected({ state, what }: { state: ServerState; what: string }): ReactElement {
  if (state.status === 'connecting') return <Loading>Connecting…</Loading>;
  if (state.status === 'connected') return <Loading>Reading {what}…</Loading>;
  if (state.status === 'failed') return <EmptyState title="Not connected" hint={`Connect again to see ${what}.`} />;
  return <EmptyState title="Not connected" hint={`Connect to see ${what}. Nothing starts until you do.`} />;
}
