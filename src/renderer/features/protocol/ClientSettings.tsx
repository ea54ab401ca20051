import type { ReactElement } from 'react';
import { ALL_FEATURES, CLIENT_FEATURES, type ClientSettings as Client, existsIn } from '#shared/client-settings.ts';
import { REVISIONS, type ServerOptions } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import type { SlotProps } from '#renderer/app/feature.ts';
import { Checkbox, Field, Input, Select, TextArea } from '#renderer/ui/Input.tsx';

export function ClientSettings({ spec, onChange }: SlotProps['serverSettings']): ReactElement {
  const { revision, client = {}, roots = [] } = spec.options ?? {};
  const { name = '', version = '', without = [] } = client;
  const set = (changes: ServerOptions): void => onChange({ ...spec, options: { ...spec.options, ...changes } });
  const setClient = (changes: Client): void => set({ client: { ...client, ...changes } });
  async function addRoot(): Promise<void> {
    const folder = await api.protocol.pickRoot();
    if (folder) set({ roots: [...roots.filter(Boolean), folder] });
  }
  return (
    <section aria-label="Sonde as a client" className="flex flex-col gap-3 border-t pt-3">
      <h3 className="font-semibold">Sonde as a client</h3>
      <div className="grid grid-cols-3 gap-3">
        <Field label="Protocol revision">
          <Select
            value={revision ?? ''}
            onChange={({ target }) => set({ revision: REVISIONS.find((known) => known === target.value) })}
          >
            <option value="">Newest in common</option>
            {REVISIONS.map((known) => (
              <option key={known}>{known}</option>
            ))}
          </Select>
        </Field>
        <Field label="Client name">
          <Input
            placeholder="sonde"
            value={name}
            onChange={({ target }) => setClient({ name: target.value || undefined })}
          />
        </Field>
        <Field label="Client version">
          <Input
            placeholder="Sonde's own"
            value={version}
            onChange={({ target }) => setClient({ version: target.value || undefined })}
          />
        </Field>
      </div>
      <fieldset className="grid grid-cols-3 gap-x-3 gap-y-1">
        <legend className="mb-1 text-sm font-medium">Declared capabilities</legend>
        {ALL_FEATURES.map((feature) => (
          <Checkbox
            key={feature}
            label={CLIENT_FEATURES[feature].title}
            title={`Since ${CLIENT_FEATURES[feature].since}`}
            disabled={!existsIn(feature, revision)}
            checked={existsIn(feature, revision) && !without.includes(feature)}
            onChange={({ target }) =>
              setClient({
                without: target.checked ? without.filter((other) => other !== feature) : [...without, feature],
              })
            }
          />
        ))}
      </fieldset>
      <div className="flex items-start gap-2 *:first:flex-1">
        <Field label="Root folders" hint="One full path or URI to a line. A connected server is told when you save.">
          <TextArea
            className="font-mono text-sm leading-[18px]"
            value={roots.join('\n')}
            onChange={({ target }) => set({ roots: target.value ? target.value.split('\n') : undefined })}
          />
        </Field>
        <CommandButton id="add-root" title="Add a root folder…" className="mt-[21px]" run={addRoot}>
          Add a folder…
        </CommandButton>
      </div>
    </section>
  );
}
