import type { ReactElement } from 'react';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import type { ServerProps } from '#renderer/app/feature.ts';
import { showServer, useNavigation } from '#renderer/app/navigation.ts';
import { copyText } from '#renderer/app/toasts.ts';
import { Spinner } from '#renderer/ui/states.tsx';
import { SIGN_IN_TAB, useSignIn } from './store.ts';

function Approval({ serverId, url }: { serverId: string; url: string }): ReactElement {
  return (
    <div className="flex shrink-0 items-center gap-2 rounded-md border bg-panel px-2.5 py-1.5">
      <Spinner />
      <output className="min-w-0 flex-1 truncate">
        Approve the sign-in in your browser, at <span className="font-medium">{new URL(url).host}</span>
      </output>
      <CommandButton
        id="sign-in-open"
        title="Open the sign-in page again"
        run={() => api.auth.openBrowserAgain(serverId)}
      >
        Open again
      </CommandButton>
      <CommandButton id="sign-in-copy" title="Copy the sign-in link" run={() => copyText(url)}>
        Copy link
      </CommandButton>
      <CommandButton id="sign-in-cancel" title="Cancel sign-in" run={() => api.auth.cancel(serverId)} />
    </div>
  );
}

export function SignInNotice({ server: { id } }: ServerProps): ReactElement | null {
  const { steps, approvalUrl } = useSignIn(id);
  const isShown = useNavigation(({ serverTab }) => serverTab === SIGN_IN_TAB);
  if (approvalUrl) return <Approval serverId={id} url={approvalUrl} />;
  if (isShown || steps.at(-1)?.state !== 'failed') return null;
  return (
    <CommandButton
      id="sign-in-steps"
      title="Show the steps of the failed sign-in"
      variant="link"
      className="self-start"
      run={() => showServer(id, SIGN_IN_TAB)}
    />
  );
}
