import type { ReactElement } from 'react';
import { describeSyntaxError, jsonSyntaxError } from '#shared/form/json-syntax.ts';
import { InputError, problemOf } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { useDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { ResponsePane } from '#renderer/features/calls/ResponsePane.tsx';
import { RunButton } from '#renderer/features/calls/RunButton.tsx';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { ping } from '#renderer/features/protocol/actions.ts';
import { Combobox } from '#renderer/ui/Combobox.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { CodeEditor } from '#renderer/ui/editor/CodeEditor.tsx';
import { Checkbox, TextArea } from '#renderer/ui/Input.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { type TabItem, Tabs } from '#renderer/ui/Tabs.tsx';
import { Heard } from './Heard.tsx';
import { LogLevelPicker } from './LogLevelPicker.tsx';
import { methodsLike, startingParams } from './methods.ts';
import { type ConsoleDraft, consoleKey, EMPTY_DRAFT, saveDraft, useHeard } from './store.ts';

const MODES: TabItem<ConsoleDraft['mode']>[] = [
  { id: 'message', label: 'Message', command: 'Write a message' },
  { id: 'bytes', label: 'Bytes', command: 'Write raw bytes' },
];

function paramsOf({ method, params }: ConsoleDraft): string {
  const text = params.trim() || '{}';
  const fault = jsonSyntaxError(text);
  if (method && !fault) return text;
  const message = fault ? `The params have a syntax error. ${describeSyntaxError(fault)}.` : 'There is no method.';
  throw new InputError({ code: 'invalid-input', message, fix: 'Nothing was sent. To send it regardless, use Bytes.' });
}

async function send(serverId: string, draft: ConsoleDraft): Promise<void> {
  const { mode, method, bytes, escapes } = draft;
  const key = consoleKey(serverId);
  const hasReply = mode === 'message' && !method.startsWith('notifications/');
  useHeard.setState({ [serverId]: hasReply ? undefined : [] });
  if (hasReply) return runRequest(key, { serverId, method, direct: true, params: () => paramsOf(draft) });
  try {
    if (mode === 'bytes') await api.console.sendBytes({ serverId, text: bytes, escapes });
    else await api.console.notify({ serverId, method, params: paramsOf(draft) });
  } catch (error) {
    useHeard.setState({ [serverId]: undefined });
    useRuns.setState({ [key]: { status: 'refused', problem: problemOf(error) } });
  }
}

function Editor({ draft, ...props }: ServerProps & { draft: ConsoleDraft }): ReactElement {
  const { server, state } = props;
  const { mode, method, params, bytes, escapes } = draft;
  const change = (changes: Partial<ConsoleDraft>): void => saveDraft(server.id, { ...draft, ...changes });
  const isUntouched = params === startingParams(method) || params.trim() === '';
  const isConnected = state.status === 'connected';
  const actions = (
    <div className="flex items-center gap-2">
      {isConnected && Boolean(state.identity?.capabilities.logging) && <LogLevelPicker {...props} />}
      <Button disabled={!isConnected} onClick={() => ping(server.id)}>
        Ping
      </Button>
      <RunButton onRun={() => send(server.id, draft)} />
    </div>
  );
  return (
    <Tabs
      label="What to send"
      tabs={MODES}
      value={mode}
      onChange={(next) => change({ mode: next })}
      aside={actions}
      className="px-4 py-2"
    >
      {mode === 'message' ? (
        <div className="flex min-h-0 flex-1 flex-col gap-2">
          <Combobox
            name="the method"
            aria-label="Method"
            placeholder="Any method, such as tools/list"
            className="font-mono text-sm"
            value={method}
            suggestions={methodsLike(method, state.identity?.era)}
            onChange={(next) => change({ method: next, params: isUntouched ? startingParams(next) : params })}
          />
          <CodeEditor label="Params" language="json" value={params} onChange={(next) => change({ params: next })} />
        </div>
      ) : (
        <div className="flex min-h-0 flex-1 flex-col gap-2">
          <TextArea
            aria-label="Bytes to send"
            placeholder="Sent as typed: one line on stdio, one POST over HTTP"
            className="max-h-none! min-h-0 flex-1 font-mono text-sm"
            value={bytes}
            onChange={({ target }) => change({ bytes: target.value })}
          />
          <Checkbox
            label={String.raw`Send \xNN as one byte`}
            checked={escapes}
            onChange={({ target }) => change({ escapes: target.checked })}
          />
        </div>
      )}
    </Tabs>
  );
}

export default function ConsoleTab(props: ServerProps): ReactElement {
  const key = consoleKey(props.server.id);
  const draft = useDraft<ConsoleDraft>(key);
  const heard = useHeard((all) => all[props.server.id]);
  return (
    <Split name="console" sizes={['50%', '50%']}>
      {draft === undefined ? <div /> : <Editor {...props} draft={draft ?? EMPTY_DRAFT} />}
      {heard ? (
        <Heard frames={heard} />
      ) : (
        <ResponsePane runKey={key} hint="Send any method, or any bytes, and see what comes back." />
      )}
    </Split>
  );
}
