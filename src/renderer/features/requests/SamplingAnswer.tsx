import { type ReactElement, useMemo } from 'react';
import { asObject, asString, isObject } from '#shared/catalog.ts';
import { jsonAt, jsonChildren, prettyJson, tryParseJson } from '#shared/json-text.ts';
import { ContentBlocks } from '#renderer/features/results/ContentBlocks.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { CodeEditor } from '#renderer/ui/editor/CodeEditor.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { Field, Input, Select, TextArea } from '#renderer/ui/Input.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { AnswerDialog } from './AnswerDialog.tsx';
import { type AnswerProps, useTyped } from './store.ts';

const STOP_REASONS = ['endTurn', 'stopSequence', 'maxTokens'];
const SHOWN_MESSAGES = 20;
const TABS = [
  { id: 'text', label: 'Text' },
  { id: 'json', label: 'JSON' },
  { id: 'request', label: 'Request' },
];

interface Typed {
  tab: string;
  text: string;
  model: string;
  stopReason: string;
  /** Set while the whole result was edited last, as for an image or a tool use. */
  json?: string;
}

function Conversation({ params }: { params: string }): ReactElement {
  const { systemPrompt, maxTokens, temperature, tools } = asObject(tryParseJson(params));
  const list = jsonAt(params, ['messages']) ?? '[]';
  const messages = jsonChildren(list);
  const facts = [
    maxTokens !== undefined && `at most ${JSON.stringify(maxTokens)} tokens`,
    temperature !== undefined && `temperature ${JSON.stringify(temperature)}`,
    Array.isArray(tools) && `tools: ${tools.map((tool) => asString(asObject(tool).name)).join(', ')}`,
    messages.length > SHOWN_MESSAGES && `the last ${SHOWN_MESSAGES} of ${messages.length} messages`,
  ];
  return (
    <div
      role="group"
      aria-label="Conversation"
      tabIndex={0}
      className="flex max-h-[28vh] shrink-0 flex-col gap-2 overflow-y-auto *:shrink-0"
    >
      <p className="text-sm wrap-anywhere text-muted">{facts.filter(Boolean).join(' · ')}</p>
      {typeof systemPrompt === 'string' && (
        <div>
          <Badge>system</Badge>
          <Excerpt lines={2} className="whitespace-pre-wrap wrap-anywhere">
            {systemPrompt}
          </Excerpt>
        </div>
      )}
      {messages.slice(-SHOWN_MESSAGES).map(({ key, start, end }) => (
        <div key={key}>
          <Badge>{asString(tryParseJson(jsonAt(list.slice(start, end), ['role']) ?? ''))}</Badge>
          <ContentBlocks json={jsonAt(list.slice(start, end), ['content']) ?? '[]'} />
        </div>
      ))}
    </div>
  );
}

/** The user stands in for the model. */
export function SamplingAnswer({ request, params, answer }: AnswerProps): ReactElement {
  const [typed, setTyped] = useTyped<Typed>(request.id, () => ({
    tab: 'text',
    text: '',
    model: 'sonde',
    stopReason: 'endTurn',
  }));
  const { tab, text, model, stopReason } = typed;
  const result =
    typed.json ?? JSON.stringify({ role: 'assistant', content: { type: 'text', text }, model, stopReason }, null, 2);
  const type = (changes: Partial<Typed>): void => setTyped({ ...typed, json: undefined, ...changes });
  const conversation = useMemo(() => <Conversation params={params} />, [params]);
  const isValid = isObject(tryParseJson(result));
  const buttons = (
    <>
      <Button onClick={() => answer(null)}>Reject</Button>
      <Button variant="primary" disabled={!isValid} onClick={() => answer(result)}>
        Send
      </Button>
    </>
  );
  return (
    <AnswerDialog
      title={`${request.serverName} asks for a model's reply`}
      buttons={buttons}
      onSubmit={() => isValid && answer(result)}
    >
      {conversation}
      <Tabs
        label="Answer"
        tabs={TABS}
        value={tab}
        onChange={(next) => setTyped({ ...typed, tab: next })}
        className="min-h-48 border-t pt-3"
      >
        {tab === 'text' && (
          <div className="flex flex-col gap-2">
            <Field label="Reply">
              <TextArea className="min-h-16" value={text} onChange={({ target }) => type({ text: target.value })} />
            </Field>
            <div className="grid grid-cols-2 gap-2">
              <Field label="Model">
                <Input value={model} onChange={({ target }) => type({ model: target.value })} />
              </Field>
              <Field label="Stop reason">
                <Select value={stopReason} onChange={({ target }) => type({ stopReason: target.value })}>
                  {STOP_REASONS.map((reason) => (
                    <option key={reason}>{reason}</option>
                  ))}
                </Select>
              </Field>
            </div>
          </div>
        )}
        {tab === 'json' && (
          <CodeEditor label="Result as JSON" language="json" value={result} onChange={(json) => type({ json })} />
        )}
        {tab === 'request' && <CodeView label="Request" language="json" text={prettyJson(params)} />}
        {tab === 'text' && typed.json !== undefined && (
          <output className="pt-1.5 text-sm text-warn">The edited JSON is what is sent, until you type here.</output>
        )}
        {!isValid && <output className="pt-1.5 text-sm text-bad">The JSON is not an object.</output>}
      </Tabs>
    </AnswerDialog>
  );
}
