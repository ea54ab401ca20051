import type { ReactElement } from 'react';
import { formatDuration } from '#shared/format.ts';
import type { HttpExchange } from '#shared/frame.ts';
import type { StepExchange } from '#shared/sign-in.ts';
import { Disclosure } from '#renderer/ui/Disclosure.tsx';

const MAX_SHOWN_BODY = 20_000;

function Side({
  title,
  headers = {},
  body,
}: {
  title: string;
  headers?: Record<string, string>;
  body?: string;
}): ReactElement | null {
  const entries = Object.entries(headers);
  if (entries.length === 0 && !body) return null;
  return (
    <div role="group" aria-label={title} className="min-w-64 flex-1">
      <p className="font-sans text-xs font-medium text-muted">{title}</p>
      {entries.map(([name, value]) => (
        <p key={name} className="pl-4 -indent-4">
          <span className="text-muted">{name}:</span> {value}
        </p>
      ))}
      {body && (
        <pre tabIndex={0} className="mt-1 max-h-48 overflow-auto rounded bg-panel p-2 whitespace-pre-wrap">
          {body.length > MAX_SHOWN_BODY ? `${body.slice(0, MAX_SHOWN_BODY)}… (Traffic has the rest)` : body}
        </pre>
      )}
    </div>
  );
}

/** The request line, the status and the wait, as parts of a flex row. */
export function ExchangeLine({ http: { method, url, status, waitMs } }: { http: HttpExchange }): ReactElement {
  return (
    <>
      <span title={url} className="min-w-0 flex-1 truncate">
        {method} <span className="text-muted">{url}</span>
      </span>
      {status !== undefined && <span className={status < 400 ? 'text-ok' : 'text-bad'}>{status}</span>}
      {waitMs !== undefined && (
        <span title="Until the reply's headers came" className="w-14 shrink-0 text-right">
          {formatDuration(waitMs)}
        </span>
      )}
    </>
  );
}

export function ExchangeSides({ http, requestBody, responseBody }: StepExchange): ReactElement {
  return (
    <div className="flex flex-wrap gap-x-6 gap-y-2 wrap-anywhere">
      <Side title="Query" headers={Object.fromEntries(new URLSearchParams(/\?(.*)/.exec(http.url)?.[1]))} />
      <Side title="Sent" headers={http.requestHeaders} body={requestBody} />
      <Side title="Received" headers={http.responseHeaders} body={responseBody} />
    </div>
  );
}

/** An exchange's line, which unfolds to its headers and bodies. */
export function Exchange(exchange: StepExchange): ReactElement {
  return (
    <Disclosure summary={<ExchangeLine http={exchange.http} />} className="font-mono text-sm">
      <div className="pb-2 pl-5">
        <ExchangeSides {...exchange} />
      </div>
    </Disclosure>
  );
}
