import { Copy, X } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { StoredFrame } from '#shared/contract/traffic.ts';
import { formatBytes } from '#shared/format.ts';
import { prettyJson } from '#shared/json-text.ts';
import { byteEscape } from '#shared/text.ts';
import { CommandButton, CommandIcon } from '#renderer/app/CommandButton.tsx';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import { api } from '#renderer/app/api.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { LargeFrame } from '#renderer/features/results/LargeFrame.tsx';
import { CodeEditor } from '#renderer/ui/editor/CodeEditor.tsx';
import { EmptyState, ProblemView } from '#renderer/ui/states.tsx';
import { frameLabel } from './FrameRow.tsx';
import { closeFrame, useTraffic } from './store.ts';

const JSON_KINDS = new Set(['request', 'response', 'notification', 'batch', 'app']);

/** Bytes that are not UTF-8, with all but printable ASCII as `\xNN`. */
const escapedBytes = (base64: string): string => atob(base64).replace(/[^ -~]/g, byteEscape);

function captionOf(frame: StoredFrame): string {
  const name = frame.kind === 'noise' ? frameLabel(frame) : `${frame.kind} ${frame.method ?? ''}`;
  return `${name} · ${formatBytes(frame.size)}${frame.redacted ? ' · redacted' : ''}`;
}

function Body({ frame, isExact }: { frame: StoredFrame; isExact: boolean }): ReactElement {
  const isJson = JSON_KINDS.has(frame.kind) && !frame.base64;
  const text = useMemo(
    () => (frame.base64 ? escapedBytes(frame.base64) : isJson && !isExact ? prettyJson(frame.text) : frame.text),
    [frame, isJson, isExact],
  );
  return <CodeEditor flush label="Frame body" readOnly language={isJson ? 'json' : 'plaintext'} value={text} />;
}

export function FrameDetail({ id }: { id: number }): ReactElement {
  const [revealedId, setRevealedId] = useState<number>();
  const [isExact, setExact] = useState(false);
  const reveal = revealedId === id;
  const { value: frame, problem } = useRequest([id, reveal], () => api.traffic.frame({ id, reveal }));
  const caption = frame ? captionOf(frame) : undefined;
  const other = frame?.kind === 'request' ? 'response' : 'request';
  return (
    <div role="group" aria-label="Frame" className="flex min-h-0 flex-1 flex-col">
      <div className="flex shrink-0 flex-wrap items-center gap-1.5 border-b py-1 pr-2 pl-3">
        <p title={caption} className="min-w-10 flex-1 truncate text-sm text-muted">
          {caption}
        </p>
        {frame?.pairId !== undefined && (
          <CommandButton
            id="paired-frame"
            title={`Show the frame's ${other}`}
            variant="link"
            run={() => useTraffic.setState({ openFrameId: frame.pairId })}
          >
            Its {other}
          </CommandButton>
        )}
        {frame?.redacted && (
          <CommandChip
            id="reveal-frame"
            title="Reveal the frame's secrets"
            label="Reveal"
            pressed={reveal}
            run={() => setRevealedId(reveal ? undefined : id)}
          />
        )}
        <CommandChip
          id="exact-frame"
          title={isExact ? 'Show the frame indented' : "Show the frame's exact bytes"}
          label="Exact bytes"
          pressed={isExact}
          run={() => setExact(!isExact)}
        />
        <CommandIcon
          id="copy-frame"
          icon={Copy}
          label="Copy frame"
          title="Copy the frame"
          run={() => api.traffic.copy({ id, reveal }).then(() => showNote('Copied'))}
        />
        {frame && <Slot name="frameActions" frame={frame} />}
        <CommandIcon id="close-frame" icon={X} label="Close frame" title="Close the frame" run={closeFrame} />
      </div>
      {problem && <ProblemView problem={problem} className="m-2" />}
      {frame === null && <EmptyState title="This frame is no longer stored" />}
      {frame && (
        <>
          <div className="max-h-[50%] shrink-0 overflow-y-auto">
            {frame.finding && <ProblemView problem={frame.finding} tone="warn" className="m-2 text-sm" />}
            <Slot name="frameDetail" frame={frame} />
          </div>
          {frame.isLarge ? (
            <LargeFrame id={frame.id} reveal={reveal} isExact={isExact} />
          ) : (
            <Body frame={frame} isExact={isExact} />
          )}
        </>
      )}
    </div>
  );
}
