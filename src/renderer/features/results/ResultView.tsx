import type { ReactElement } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import { formatBytes, formatDuration } from '#shared/format.ts';
import { prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { ProblemView } from '#renderer/ui/states.tsx';

/** The header and body of the Response region, for a finished call. */
export function ResultView({ call }: { call: CallRecord }): ReactElement {
  const reply = useRequest([call.id], () => api.calls.reply(call.id));
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 px-4">
        <h3 className="font-semibold">Response</h3>
        <span className="flex-1 text-muted">
          {call.outcome} · {formatDuration(call.latencyMs)} · {formatBytes(call.size)}
        </span>
        <Slot name="responseActions" call={call} />
      </div>
      {call.problem && <ProblemView problem={call.problem} className="mx-4" />}
      <pre tabIndex={0} className="overflow-auto px-4 font-mono text-sm">
        {reply.value && prettyJson(reply.value)}
      </pre>
    </>
  );
}
