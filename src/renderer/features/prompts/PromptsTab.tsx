import type { ReactElement } from 'react';
import { asList, asObject, asString } from '#shared/catalog.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { ResponsePane } from '#renderer/features/calls/ResponsePane.tsx';
import { runRequest } from '#renderer/features/calls/store.ts';
import { type Argument, ArgumentFields, saveValues, useValues } from '#renderer/features/calls/ArgumentFields.tsx';
import { Definition, EntryEditor, useEntry } from '#renderer/features/calls/EntryEditor.tsx';
import { EntryList, NothingChosen } from '#renderer/features/servers/EntryList.tsx';
import { NotConnected } from '#renderer/features/servers/NotConnected.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { promptKey, useOpenPrompts } from './store.ts';

function argumentsIn(declared: unknown): Argument[] {
  return asList(declared)
    .map(asObject)
    .flatMap(({ name, description, required }) =>
      typeof name === 'string' ? [{ name, description: asString(description), required: required === true }] : [],
    );
}

function PromptEditor({ name, ...props }: ServerProps & { name: string }): ReactElement {
  const { server } = props;
  const key = promptKey(server.id, name);
  const entry = useEntry(props, 'prompts', name);
  const values = useValues(key);
  if (!entry || !values) return <div className="flex-1" />;
  const fields = argumentsIn(entry.value.arguments);
  const sent = fields.filter((field) => field.required || values.get(field.name));
  const params = (): string =>
    JSON.stringify({
      name,
      arguments: Object.fromEntries(sent.map((field) => [field.name, values.get(field.name) ?? ''])),
    });
  const method = 'prompts/get';
  const missing = entry.isUnlisted
    ? 'The server does not list this prompt.'
    : 'Connect to see its arguments. What you typed is kept.';
  return (
    <EntryEditor
      title={name}
      entry={entry}
      request={{ server, method, subject: name, params }}
      onRun={() => runRequest(key, { serverId: server.id, method, params })}
    >
      {fields.length === 0 && <p className="text-muted">{entry.text ? 'Takes no arguments.' : missing}</p>}
      <ArgumentFields
        {...props}
        reference={{ type: 'ref/prompt', name }}
        fields={fields}
        values={values}
        onChange={(next) => saveValues(key, next)}
      />
      {entry.text && <Definition title="Definition" json={entry.text} />}
    </EntryEditor>
  );
}

export default function PromptsTab(props: ServerProps): ReactElement {
  const { server, state } = props;
  const name = useOpenPrompts((open) => open[server.id]);
  if (!state.lists.prompts && name === undefined) return <NotConnected state={state} what="its prompts" />;
  return (
    <Split name="prompts" sizes={[232, undefined]}>
      <EntryList
        {...props}
        kinds={['prompts']}
        noun="prompts"
        selectedKey={name}
        onSelect={(key) => useOpenPrompts.setState({ [server.id]: key })}
      />
      {name === undefined ? (
        <NothingChosen
          noun="prompt"
          state={state}
          kinds={['prompts']}
          hint="Its arguments and its messages show side by side."
        />
      ) : (
        <Split name="prompt" sizes={['48%', '52%']}>
          <PromptEditor key={name} {...props} name={name} />
          <ResponsePane runKey={promptKey(server.id, name)} hint="Run the prompt to see its messages." />
        </Split>
      )}
    </Split>
  );
}
