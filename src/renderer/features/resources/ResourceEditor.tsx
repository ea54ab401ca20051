import { type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import { asObject, asString } from '#shared/catalog.ts';
import { formatBytes, plural } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { ArgumentFields, saveValues, useValues } from '#renderer/features/calls/ArgumentFields.tsx';
import { Definition, EntryEditor, useEntry } from '#renderer/features/calls/EntryEditor.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Field, TextArea } from '#renderer/ui/Input.tsx';
import { type OpenResource, resourceKey, typedUriKey, useSubscriptions } from './store.ts';
import { expandTemplate, variablesOf } from './template.ts';

const METHOD = 'resources/read';

function Subscribe({ serverId, uri, onUpdate }: { serverId: string; uri: string; onUpdate: () => void }): ReactElement {
  const updates = useSubscriptions((all) => all.find((one) => one.serverId === serverId && one.uri === uri)?.updates);
  const title = updates === undefined ? 'Subscribe' : 'Unsubscribe';
  const toggle = (): Promise<void> =>
    api.resources[updates === undefined ? 'subscribe' : 'unsubscribe']({ serverId, uri });
  const update = useEffectEvent(onUpdate);
  useEffect(() => void (updates && update()), [updates]);
  return (
    <div className="flex items-center gap-2">
      <CommandButton id="subscribe" title={title} detail={uri} run={toggle} />
      <output className="text-sm text-muted">{updates !== undefined && `${plural(updates, 'update')} so far`}</output>
    </div>
  );
}

export function ResourceEditor({ resource, ...props }: ServerProps & { resource: OpenResource }): ReactElement {
  const { server, state } = props;
  const key = resourceKey(server.id, resource.uri);
  const isTemplate = resource.kind === 'resourceTemplates';
  const entry = useEntry(props, resource.kind, resource.uri);
  const values = useValues(key);
  const typedUri = useDraft<string>(typedUriKey(server.id, resource.uri));
  const setTypedUri = (typed: string | null): void => setDraft(typedUriKey(server.id, resource.uri), typed);
  const uri = typedUri ?? (isTemplate ? expandTemplate(resource.uri, values ?? new Map()) : resource.uri);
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

  if (!entry || !values || typedUri === undefined) return <div className="flex-1" />;
  const { title, name, mimeType, size } = entry.value;
  const facts = [asString(mimeType), typeof size === 'number' && formatBytes(size), isTemplate && 'template'];
  const canSubscribe = state.status === 'connected' && asObject(state.identity?.capabilities.resources).subscribe;
  const fields = variablesOf(isTemplate ? resource.uri : '').map((variable) => ({
    name: variable.name,
    required: !variable.isOptional,
    description: variable.isList ? 'A list, with commas between its items.' : undefined,
  }));
  return (
    <EntryEditor
      title={asString(title ?? name) ?? (resource.uri || 'Any URI')}
      entry={entry}
      about={facts.map(
        (fact) =>
          fact && (
            <Badge key={fact} className="max-w-full truncate">
              {fact}
            </Badge>
          ),
      )}
      request={{ server, method: METHOD, subject: uri, params }}
      onRun={read}
    >
      <ArgumentFields
        {...props}
        reference={{ type: 'ref/resource', uri: resource.uri }}
        fields={fields}
        values={values}
        onChange={(next) => {
          saveValues(key, next);
          setTypedUri(null);
        }}
      />
      <Field label="URI">
        <TextArea
          className="font-mono text-sm"
          value={uri}
          onChange={({ target }) => setTypedUri(target.value.replace(/[\r\n]/g, ''))}
        />
      </Field>
      {typedUri !== null && resource.uri && (
        <CommandButton
          id="listed-uri"
          title="Go back to the listed URI"
          variant="link"
          className="-ml-1 self-start"
          run={() => setTypedUri(null)}
        />
      )}
      {Boolean(canSubscribe) && uri && <Subscribe serverId={server.id} uri={uri} onUpdate={readAgain} />}
      {entry.text && <Definition title="Definition" json={entry.text} />}
    </EntryEditor>
  );
}
