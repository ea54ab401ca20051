import type { ReactElement } from 'react';
import type { StoredFrame } from '#shared/contract/traffic.ts';
import type { HttpExchange } from '#shared/frame.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { ExchangeLine, ExchangeSides } from './Exchange.tsx';

/** The frame that holds the request's body. What merely came along on a stream has none. */
function requestFrameId({ id, http, direction, kind, pairId }: StoredFrame): number | undefined {
  if (direction === 'out') return id;
  if (kind !== 'request' && pairId !== undefined) return pairId;
  return http?.method === 'POST' ? undefined : id;
}

function CurlButton({ frameId, hasSecrets }: { frameId: number; hasSecrets: boolean }): ReactElement {
  const copy = (reveal: boolean) => (): Promise<void> =>
    api.http.copyCurl({ frameId, reveal }).then(() => showNote('Copied'));
  if (!hasSecrets) return <CommandButton id="copy-curl" title="Copy as curl" variant="chip" run={copy(false)} />;
  const commands = [
    { id: 'copy-curl', title: 'Copy as curl, with placeholders for secrets', run: copy(false) },
    { id: 'copy-curl-secrets', title: 'Copy as curl, with secrets', run: copy(true) },
  ];
  return (
    <CommandMenu commands={commands}>
      <Button variant="chip">Copy as curl</Button>
    </CommandMenu>
  );
}

function HeadersButton({ http }: { http: HttpExchange }): ReactElement {
  const run = (): void =>
    openDialog((close) => (
      <Dialog title="HTTP headers" wide onClose={close}>
        <div className="flex flex-col gap-2 font-mono text-sm">
          <p className="flex gap-2">
            <ExchangeLine http={http} />
          </p>
          <ExchangeSides http={http} />
        </div>
      </Dialog>
    ));
  return <CommandChip id="http-headers" title="Show HTTP headers" label="Headers" run={run} />;
}

function HttpRow({ frame, own }: { frame: StoredFrame; own: HttpExchange }): ReactElement {
  // A request is recorded before its reply comes, so the status is in the frame that answers it.
  const replyId = frame.direction === 'out' ? frame.pairId : undefined;
  const { value: reply, loading } = useRequest([replyId], async () =>
    replyId === undefined ? null : api.http.exchange(replyId),
  );
  // An answer may also come on a stream that another request opened.
  const isItsReply =
    !loading &&
    reply?.method === own.method &&
    reply.requestHeaders['content-length'] === own.requestHeaders['content-length'];
  const http = isItsReply ? { ...reply, ...own } : own;
  const frameId = requestFrameId(frame);
  return (
    <div role="group" aria-label="HTTP" className="flex items-center gap-1.5 border-b py-1 pr-2 pl-3">
      <p className="flex min-w-0 flex-1 gap-2 font-mono text-sm">
        <ExchangeLine http={http} />
      </p>
      <HeadersButton http={http} />
      {frameId !== undefined && <CurlButton frameId={frameId} hasSecrets={frame.redacted} />}
    </div>
  );
}

export function FrameHttp({ frame }: { frame: StoredFrame }): ReactElement | null {
  return frame.http ? <HttpRow frame={frame} own={frame.http} /> : null;
}
