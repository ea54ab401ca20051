import type { ReactElement } from 'react';
import { asObject, asString } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { AnswerDialog } from './AnswerDialog.tsx';
import type { AnswerProps } from './store.ts';

function warningAbout(url: URL | null): string | undefined {
  if (!url) return 'This is not an http or https address, so Sonde will not open it.';
  if (/(^|\.)xn--/.test(url.hostname)) return 'The host has letters outside ASCII, which can imitate another name.';
  if (url.username) return 'What stands before the @ is a user name, not the host.';
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
  return url.protocol === 'http:' && !isLocal ? 'This address is not encrypted.' : undefined;
}

/** For an elicitation by URL, and for an app's link. Nothing is fetched or opened until the user asks. */
export function UrlAnswer({ request, params, answer }: AnswerProps): ReactElement {
  const { message, url: given } = asObject(tryParseJson(params));
  const parsed = URL.parse(asString(given) ?? '');
  const url = parsed && /^https?:$/.test(parsed.protocol) ? parsed : null;
  const warning = warningAbout(url);
  const isLink = request.method === 'ui/open-link';
  const act = (action: string) => (): Promise<void> => answer(JSON.stringify({ action }));
  function open(): void {
    window.open(url?.href);
    if (isLink) void act('accept')();
  }
  const buttons = (
    <>
      {!isLink && <Button onClick={act('cancel')}>Cancel</Button>}
      <Button onClick={act('decline')}>Decline</Button>
      <Button disabled={!url} onClick={open}>
        Open in browser
      </Button>
      {!isLink && (
        <Button variant="primary" onClick={act('accept')}>
          Accept
        </Button>
      )}
    </>
  );
  return (
    <AnswerDialog
      title={`${request.serverName} asks you to open a page`}
      message={isLink ? undefined : asString(message)}
      buttons={buttons}
    >
      <div
        tabIndex={0}
        className="max-h-28 shrink-0 overflow-y-auto rounded-md border bg-field p-2 font-mono text-sm wrap-anywhere"
      >
        <p className="font-semibold">{url?.host}</p>
        <p className="text-muted">{url?.href ?? asString(given)}</p>
      </div>
      {warning && <ProblemView tone="warn" problem={{ code: 'doubtful-url', message: warning, fix: '' }} />}
      {!isLink && <p className="text-sm text-muted">Open it, do what it asks, and then accept.</p>}
    </AnswerDialog>
  );
}
