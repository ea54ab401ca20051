import { type ReactElement, useMemo, useRef } from 'react';
import { asObject, asString } from '#shared/catalog.ts';
import { jsonOf } from '#shared/form/arguments.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { RunButton } from '#renderer/features/calls/RunButton.tsx';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { ArgumentsCheck } from '#renderer/features/results/SchemaCheck.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Markdown } from '#renderer/ui/content/Markdown.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { ArgumentsEditor } from '#renderer/ui/form/ArgumentsEditor.tsx';
import { Field, TextArea } from '#renderer/ui/Input.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { type Inputs, paramsOf } from './inputs.ts';
import { addTab, type CallTab, keepTab } from './tabs.ts';

const HINTS = {
  readOnlyHint: 'read-only',
  destructiveHint: 'destructive',
  idempotentHint: 'idempotent',
  openWorldHint: 'open world',
};

const UNLISTED = {
  code: 'unlisted-tool',
  message: 'The server does not list this tool.',
  fix: 'It may have been removed or renamed. You can still call it.',
};

function Definition({ text }: { text: string }): ReactElement {
  const parts = {
    'Input schema': jsonAt(text, ['inputSchema']),
    'Output schema': jsonAt(text, ['outputSchema']),
    'Whole definition': text,
  };
  return (
    <div className="flex flex-col gap-2">
      {Object.entries(parts).map(
        ([title, json]) =>
          json && (
            <details key={title} open={json !== text}>
              <summary className="text-sm font-medium">{title}</summary>
              <CodeView label={title} language="json" text={prettyJson(json)} />
            </details>
          ),
      )}
    </div>
  );
}

export function ToolEditor({ server, state, tab }: ServerProps & { tab: CallTab }): ReactElement {
  const serverId = server.id;
  const version = state.lists.tools?.version;
  const { value: entry, loading } = useRequest([version], () =>
    api.servers.entry({ serverId, kind: 'tools', key: tab.tool }),
  );
  const inputs = useDraft<Inputs>(tab.key);
  const { tool, schemaText } = useMemo(
    () => ({
      tool: asObject(entry && JSON.parse(entry.text)),
      schemaText: (entry && jsonAt(entry.text, ['inputSchema'])) ?? '{}',
    }),
    [entry],
  );
  const isReady = entry !== undefined && inputs !== undefined;
  const params = (): string => paramsOf(tab.tool, schemaText, inputs ?? {});

  function change(changes: Inputs, key = tab.key): void {
    const next = { ...inputs, ...changes };
    setDraft(key, next, () => jsonOf(schemaText, next.draft));
    keepTab(serverId, tab);
  }

  function run(): void {
    keepTab(serverId, tab);
    // A second run while the first is in flight gets a tab of its own.
    const { key } = useRuns.getState()[tab.key]?.status === 'running' ? addTab(serverId, tab.tool, 'copy') : tab;
    if (key !== tab.key) change({}, key);
    void runRequest(key, { serverId, method: 'tools/call', params });
  }

  const otherMode = inputs?.draft?.mode === 'json' ? 'form' : 'json';
  useCommand({
    id: 'switch-arguments-mode',
    title: otherMode === 'json' ? 'Edit the arguments as JSON' : 'Edit the arguments as a form',
    run: () => change({ draft: { ...inputs?.draft, mode: otherMode } }),
  });
  const body = useRef<HTMLDivElement>(null);
  useCommand({
    id: 'focus-arguments',
    title: 'Go to the arguments',
    key: 'e',
    run: () => body.current?.querySelector<HTMLElement>('[role=textbox], input, textarea, select')?.focus(),
  });

  if (!isReady) return <div className="flex-1" />;
  const annotations = asObject(tool.annotations);
  const [title, description] = [asString(tool.title ?? annotations.title), asString(tool.description)];
  const meta = (
    <Field label="_meta" hint="A JSON object that is sent with the call.">
      <TextArea
        className="min-h-20 font-mono text-sm"
        placeholder='{ "example.com/trace": "abc" }'
        value={inputs?.meta ?? ''}
        onChange={({ target }) => change({ meta: target.value })}
      />
    </Field>
  );
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 px-4">
        <h3 className="flex-1 truncate font-mono" title={tab.tool}>
          {tab.tool}
        </h3>
        <Slot name="requestActions" server={server} method="tools/call" subject={tab.tool} params={params} />
        <RunButton onRun={run} />
      </div>
      <div ref={body} className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-4 pb-4">
        {entry?.problem && (
          <ProblemView
            tone="warn"
            problem={{
              code: 'malformed-tool',
              message: entry.problem,
              fix: 'Clients on the official SDK reject the whole list because of it.',
            }}
          />
        )}
        {!entry && !loading && version !== undefined && <ProblemView tone="warn" problem={UNLISTED} />}
        {!entry && state.status !== 'connected' && (
          <p className="text-muted">Connect to see its form. What you typed is kept.</p>
        )}
        <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
          {title && <span className="font-medium wrap-anywhere">{title}</span>}
          {Object.entries(HINTS).map(
            ([hint, label]) =>
              annotations[hint] === true && (
                <Badge key={hint} tone={hint === 'destructiveHint' ? 'warn' : 'muted'}>
                  {label}
                </Badge>
              ),
          )}
        </div>
        {description && (
          <div tabIndex={0} className="max-h-[11vh] shrink-0 overflow-y-auto text-muted">
            <Markdown text={description} />
          </div>
        )}
        <ArgumentsEditor
          schemaText={schemaText}
          draft={inputs?.draft}
          onChange={(draft) => change({ draft })}
          extraTabs={[
            { id: 'schema', label: 'Schema', content: <Definition text={entry?.text ?? '{}'} /> },
            { id: 'meta', label: inputs?.meta?.trim() ? '_meta (set)' : '_meta', content: meta },
          ]}
        />
        <ArgumentsCheck schemaText={schemaText} draft={inputs?.draft} />
      </div>
    </>
  );
}
