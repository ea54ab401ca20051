import { type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { asObject, asString } from '#shared/catalog.ts';
import { formatBytes, plural } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { ArgumentFields, saveValues, useValues } from '#renderer/features/protocol/ArgumentFields.tsx';
import { EntryEditor, useEntry } from '#renderer/features/protocol/EntryEditor.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, TextArea } from '#renderer/ui/Input.tsx';
import { type OpenResource, resourceKey, useSubscriptions } from './store.ts';
import { expandTemplate, variablesOf } from './template.ts';

const METHOD = 'resources/read';

function Subscribe({ serverId, uri, onUpdate }: { serverId: string; uri: string; onUpdate: () => void }): ReactElement {
  const updates = useSubscriptions((all) => all.find((one) => one.serverId === serverId && one.uri === uri)?.updates);
  const title = updates === undefined ? 'Subscribe' : 'Unsubscribe';
  const toggle = (): Promise<void> =>
    api.resources[updates === undefined ? 'subscribe' : 'unsubscribe']({ serverId, uri });
  useCommand({ id: 'subscribe', title, detail: uri, run: toggle });
  const update = useEffectEvent(onUpdate);
  useEffect(() => void (updates && update()), [updates]);
  return (
    <div className="flex items-center gap-2">
      <Button onClick={toggle}>{title}</Button>
      <output className="text-sm text-muted">{updates !== undefined && `${plural(updates, 'update')} so far`}</output>
    </div>
  );
}

export function ResourceEditor({ resource, ...props }: ServerProps & { resource: OpenResource }): ReactElement {
  const { server, state } = props;
  const key = resourceKey(server.id, resource.key);
  const isTemplate = resource.kind === 'resourceTemplates';
  const entry = useEntry(props, resource.kind, resource.key);
  const values = useValues(key);
  const [typedUri, setTypedUri] = useState<string>();
  const uri = typedUri ?? (isTemplate ? expandTemplate(resource.key, values ?? new Map()) : resource.key);
  const params = (): string => JSON.stringify({ uri });
  const isStale = useRef(false);

  async function read(): Promise<void> {
    do {
      isStale.current = false;
      await runRequest(key, { serverId: server.id, method: METHOD, params });
    } while (isStale.current);
  }

  function readAgain(): void {
    if (useRuns.getState()[key]?.status === 'running') isStale.current = true;
    else void read();
  }

  if (!entry || !values) return <div className="flex-1" />;
  const { title, name, mimeType, size } = entry.value;
  const facts = [asString(mimeType), typeof size === 'number' && formatBytes(size), isTemplate && 'template'];
  const canSubscribe = state.status === 'connected' && asObject(state.identity?.capabilities.resources).subscribe;
  const fields = variablesOf(isTemplate ? resource.key : '').map((variable) => ({
    name: variable.name,
    required: !variable.isOptional,
    description: variable.isList ? 'A list, with commas between its items.' : undefined,
  }));
  return (
    <EntryEditor
      title={asString(title ?? name) ?? (resource.key || 'Any URI')}
      entry={entry}
      request={{ server, method: METHOD, subject: uri, params }}
      onRun={read}
    >
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {facts.map((fact) => fact && <Badge key={fact}>{fact}</Badge>)}
      </div>
      <ArgumentFields
        {...props}
        reference={{ type: 'ref/resource', uri: resource.key }}
        fields={fields}
        values={values}
        onChange={(next) => {
          saveValues(key, next);
          setTypedUri(undefined);
        }}
      />
      <Field label="URI">
        <TextArea
          className="font-mono text-sm"
          value={uri}
          onChange={({ target }) => setTypedUri(target.value.replace(/[\r\n]/g, ''))}
        />
      </Field>
      {Boolean(canSubscribe) && uri && <Subscribe serverId={server.id} uri={uri} onUpdate={readAgain} />}
    </EntryEditor>
  );
}
