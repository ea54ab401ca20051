import { type ReactElement, useMemo } from 'react';
import { asObject, asString, type JsonObject } from '#shared/catalog.ts';
import { jsonOf } from '#shared/form/arguments.ts';
import { jsonAt } from '#shared/json-text.ts';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Definition, EntryEditor, useEntry } from '#renderer/features/calls/EntryEditor.tsx';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { ArgumentsCheck } from '#renderer/features/results/SchemaCheck.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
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

function Schemas({ text }: { text: string }): ReactElement {
  const [input, output] = [jsonAt(text, ['inputSchema']), jsonAt(text, ['outputSchema'])];
  return (
    <div className="flex flex-col gap-1">
      {input && <Definition title="Input schema" json={input} open />}
      {output && <Definition title="Output schema" json={output} open />}
      <Definition title="Whole definition" json={text} />
    </div>
  );
}

function About({ tool }: { tool: JsonObject }): ReactElement {
  const annotations = asObject(tool.annotations);
  const title = asString(tool.title ?? annotations.title);
  return (
    <>
      {title && (
        <span title={title} className="truncate font-medium">
          {title}
        </span>
      )}
      {Object.entries(HINTS).map(
        ([hint, label]) =>
          annotations[hint] === true && (
            <Badge key={hint} tone={hint === 'destructiveHint' ? 'warn' : 'muted'}>
              {label}
            </Badge>
          ),
      )}
    </>
  );
}

export function ToolEditor({ server, state, tab }: ServerProps & { tab: CallTab }): ReactElement {
  const serverId = server.id;
  const entry = useEntry({ server, state }, 'tools', tab.tool);
  const inputs = useDraft<Inputs>(tab.key);
  const schemaText = useMemo(() => (entry?.text && jsonAt(entry.text, ['inputSchema'])) ?? '{}', [entry]);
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

  if (!entry || inputs === undefined) return <div className="flex-1" />;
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
    <EntryEditor
      title={tab.tool}
      entry={entry}
      about={<About tool={entry.value} />}
      request={{ server, method: 'tools/call', subject: tab.tool, params }}
      onRun={run}
    >
      {entry.isUnlisted && <ProblemView tone="warn" problem={UNLISTED} />}
      {!entry.text && state.status !== 'connected' && (
        <p className="text-muted">Connect to see its form. What you typed is kept.</p>
      )}
      <ArgumentsEditor
        schemaText={schemaText}
        draft={inputs?.draft}
        onChange={(draft) => change({ draft })}
        extraTabs={[
          {
            id: 'schema',
            label: 'Schema',
            command: "Show the tool's schema",
            content: <Schemas text={entry.text ?? '{}'} />,
          },
          {
            id: 'meta',
            label: inputs?.meta?.trim() ? '_meta (set)' : '_meta',
            command: "Edit the call's _meta",
            content: meta,
          },
        ]}
      />
      <ArgumentsCheck schemaText={schemaText} draft={inputs?.draft} />
    </EntryEditor>
  );
}
