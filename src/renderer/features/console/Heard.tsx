import type { ReactElement } from 'react';
import type { HeardFrame } from '#shared/contract/console.ts';
import { showTraffic } from '#renderer/features/traffic/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';

/** The frames that followed bytes or a notification. */
export function Heard({ frames }: { frames: HeardFrame[] }): ReactElement {
  return (
    <section aria-label="Response" className="flex min-h-0 flex-1 flex-col">
      <h3 className="flex h-11 shrink-0 items-center px-4 font-semibold">What came back</h3>
      {frames.length === 0 && (
        <EmptyState title="Sent" hint="Nothing has come back yet. A server may well say nothing." />
      )}
      <ol className="flex flex-col gap-2 overflow-y-auto px-4 pb-2 empty:hidden">
        {frames.map(({ id, kind, text, finding }) => (
          <li key={id} className="text-sm">
            <Button
              variant="link"
              className="-ml-1"
              title="Open it in Traffic"
              onClick={() => showTraffic({ openFrameId: id })}
            >
              {kind}
            </Button>
            {finding && <span className="text-warn"> {finding.message}</span>}
            <pre className="font-mono whitespace-pre-wrap wrap-anywhere">{text}</pre>
          </li>
        ))}
      </ol>
    </section>
  );
}
