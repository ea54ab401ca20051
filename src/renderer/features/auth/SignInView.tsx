import type { ReactElement } from 'react';
import type { SignInStatus } from '#shared/sign-in.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import type { ServerProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { StepList } from './StepList.tsx';
import { signOut, useSignIn } from './store.ts';

function Account({ serverId, status }: { serverId: string; status: SignInStatus }): ReactElement {
  const { issuer, clientId, scope, expiresAt, canRefresh } = status;
  const expiry =
    expiresAt &&
    `expires ${new Date(expiresAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' })}`;
  return (
    <div role="group" aria-label="Account" className="flex shrink-0 items-center gap-2 border-b px-4 py-2">
      <p className="min-w-0 flex-1 wrap-anywhere">
        <span className="font-medium">Signed in at {issuer}</span>
        <span className="ml-2 text-sm text-muted">
          {[`client ${clientId}`, scope && `scopes ${scope}`, expiry].filter(Boolean).join(' · ')}
        </span>
      </p>
      {canRefresh && <CommandButton id="refresh-token" title="Refresh token" run={() => api.auth.refresh(serverId)} />}
      <Button onClick={() => signOut(serverId)}>Sign out</Button>
    </div>
  );
}

function NotSignedIn({ server, state }: ServerProps): ReactElement {
  const hasHeader = Object.keys(server.spec.headers).some((name) => /^authorization$/i.test(name));
  let hint = 'If the server asks for it when you connect, your browser opens, and each step shows here.';
  if (hasHeader) hint = 'This server is sent your own Authorization header. Remove that to sign in with OAuth.';
  else if (state.status === 'connected') hint = 'The server has not asked for it.';
  return (
    <EmptyState title="Not signed in" hint={hint}>
      <Button onClick={() => showServer(server.id, 'settings')}>Open its settings</Button>
    </EmptyState>
  );
}

export default function SignInView(props: ServerProps): ReactElement {
  const { server, state } = props;
  const { steps, version } = useSignIn(server.id);
  const { value: status, problem } = useRequest([server.spec, state.status, version], () => api.auth.status(server.id));
  if (steps.length === 0 && !status) {
    if (problem) return <ProblemView problem={problem} className="m-4" />;
    return status === null ? <NotSignedIn {...props} /> : <Loading>Looking for stored tokens…</Loading>;
  }
  return (
    <>
      {status && <Account serverId={server.id} status={status} />}
      {steps.length > 0 ? (
        <div className="min-h-0 flex-1 overflow-y-auto px-4 py-2">
          <StepList steps={steps} shownAbove={state.problem?.message} />
        </div>
      ) : (
        <EmptyState title="Using the stored token" hint="The steps of the next sign-in or refresh show here." />
      )}
    </>
  );
}
