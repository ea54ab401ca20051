import { type ReactElement, useRef, useState } from 'react';
import { create } from 'zustand';
import type { ServerSpec } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { ServerForm } from './ServerForm.tsx';
import { shortPath } from './store.ts';

/** Unsaved edits by server id. They may hold secrets, so they stay in memory. */
const useEdits = create<Record<string, ServerSpec | undefined>>(() => ({}));

/** Drops what was typed for the other kind of transport. */
export function trimmed(spec: ServerSpec): ServerSpec {
  return spec.transport === 'stdio'
    ? { ...spec, url: null, headers: {} }
    : { ...spec, command: null, args: [], env: {}, cwd: null };
}

function RevertButton({ onRevert }: { onRevert: () => Promise<void> }): ReactElement {
  useCommand({ id: 'revert-server', title: 'Revert to the settings in its file', run: onRevert });
  return <Button onClick={onRevert}>Revert</Button>;
}

export function ServerSettings({ server }: ServerProps): ReactElement {
  const { id, file, overridden } = server;
  const edited = useEdits((edits) => edits[id]);
  const [resets, setResets] = useState(0);
  const spec = edited ?? server.spec;
  const onChange = (next: ServerSpec): void => useEdits.setState({ [id]: next });
  function reset(): void {
    useEdits.setState({ [id]: undefined });
    setResets(resets + 1);
  }
  async function save(): Promise<void> {
    await api.servers.update({ id, spec: trimmed(spec) });
    reset();
    showNote('Saved');
  }
  const form = useRef<HTMLFormElement>(null);
  useCommand({
    id: 'save-server',
    title: 'Save these settings',
    key: 's',
    run: () => edited && form.current?.requestSubmit(),
  });
  useCommand({ id: 'discard-server', title: 'Discard these edits', run: reset });
  return (
    <form
      ref={form}
      aria-label="Server settings"
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <div className="min-h-0 flex-1 overflow-auto p-4">
        <div key={`${resets}${JSON.stringify(server.spec)}`} className="flex max-w-2xl flex-col gap-3">
          <ServerForm spec={spec} onChange={onChange} />
          <Field label="Time to start and answer, in seconds">
            <Input
              type="number"
              min={1}
              max={3600}
              placeholder="60"
              className="w-32"
              value={spec.options?.timeoutMs ? spec.options.timeoutMs / 1000 : ''}
              onChange={({ target }) =>
                onChange({ ...spec, options: { ...spec.options, timeoutMs: target.valueAsNumber * 1000 || undefined } })
              }
            />
          </Field>
          <Slot name="serverSettings" server={server} spec={spec} onChange={onChange} />
        </div>
      </div>
      <div className="flex shrink-0 items-center gap-2 border-t px-4 py-2">
        <Button variant="primary" type="submit" disabled={!edited}>
          Save
        </Button>
        <Button disabled={!edited} onClick={reset}>
          Discard
        </Button>
        {overridden && <RevertButton onRevert={() => api.servers.revert(id).then(reset)} />}
        {file && (
          <p className="truncate text-sm text-muted">Edits stay in Sonde, and leave {shortPath(file)} as it is.</p>
        )}
      </div>
    </form>
  );
}
