import type { ReactElement } from 'react';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { showServer, useNavigation } from '#renderer/app/navigation.ts';
import { copyText } from '#renderer/app/toasts.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Spinner } from '#renderer/ui/states.tsx';
import { SIGN_IN_TAB, useSignIn } from './store.ts';

function Approval({ serverId, url }: { serverId: string; url: string }): ReactElement {
  const openAgain = {
    id: 'sign-in-open',
    title: 'Open the sign-in page again',
    run: () => api.auth.openBrowserAgain(serverId),
  };
  const copy = { id: 'sign-in-copy', title: 'Copy the sign-in link', run: () => copyText(url) };
  const cancel = { id: 'sign-in-cancel', title: 'Cancel sign-in', run: () => api.auth.cancel(serverId) };
  useCommand(openAgain);
  useCommand(copy);
  useCommand(cancel);
  return (
    <div className="flex shrink-0 items-center gap-2 rounded-md border bg-panel px-2.5 py-1.5">
      <Spinner />
      <output className="min-w-0 flex-1 truncate">
        Approve the sign-in in your browser, at <span className="font-medium">{new URL(url).host}</span>
      </output>
      <Button onClick={openAgain.run}>Open again</Button>
      <Button onClick={copy.run}>Copy link</Button>
      <Button onClick={cancel.run}>{cancel.title}</Button>
    </div>
  );
}

export function SignInNotice({ server: { id } }: ServerProps): ReactElement | null {
  const { steps, approvalUrl } = useSignIn(id);
  const isShown = useNavigation(({ serverTab }) => serverTab === SIGN_IN_TAB);
  if (approvalUrl) return <Approval serverId={id} url={approvalUrl} />;
  if (isShown || steps.at(-1)?.state !== 'failed') return null;
  return (
    <Button variant="link" className="self-start" onClick={() => showServer(id, SIGN_IN_TAB)}>
      Show the steps of the failed sign-in
    </Button>
  );
}
