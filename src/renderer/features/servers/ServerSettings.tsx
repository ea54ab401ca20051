import { type ReactNode, useRef, useState } from 'react';
import type { ServerSpec } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton, InPalette } from '#renderer/app/CommandButton.tsx';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { dropEdits, setEdits, storeEdits, useServerEdits } from './edits.ts';
import { ServerForm } from './ServerForm.tsx';
import { shortPath } from './store.ts';
import { secretsToRetype } from './stored-edits.ts';

/** Drops what was typed for the other kind of transport. */
export function trimmed(spec: ServerSpec): ServerSpec {
  return spec.transport === 'stdio'
    ? { ...spec, url: null, headers: {} }
    : { ...spec, command: null, args: [], env: {}, cwd: null };
}

export function UnsavedMark({ server }: ServerProps): ReactNode {
  return useServerEdits(server) && <Badge tone="warn">unsaved</Badge>;
}

function RetypeNotice({ spec }: { spec: ServerSpec }): ReactNode {
  const names = secretsToRetype(spec).join(', ');
  const problem = {
    code: 'unsaved-secret',
    message: `Enter ${names} again.`,
    fix: 'A secret is kept only once you save it.',
  };
  return names && <ProblemView tone="warn" problem={problem} />;
}

export function ServerSettings({ server }: ServerProps): ReactNode {
  const { id, file, overridden } = server;
  const edited = useServerEdits(server);
  const [resets, setResets] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  if (edited === undefined) return null;

  const spec = edited ?? server.spec;
  const onChange = (next: ServerSpec): void => setEdits(server, next);
  function reset(): void {
    void dropEdits(id);
    setResets(resets + 1);
  }
  async function save(): Promise<void> {
    await api.servers.update({ id, spec: trimmed(spec) });
    reset();
    showNote('Saved');
  }
  return (
    <form
      ref={form}
      aria-label="Server settings"
      className="flex min-h-0 flex-1 flex-col"
      onBlur={storeEdits}
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <div className="min-h-0 flex-1 overflow-auto p-4">
        <div key={`${resets}${JSON.stringify(server.spec)}`} className="flex max-w-2xl flex-col gap-3">
          <RetypeNotice spec={spec} />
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
        {edited && (
          <InPalette
            id="save-server"
            title="Save these settings"
            shortcut="s"
            run={() => form.current?.requestSubmit()}
          />
        )}
        <CommandButton id="discard-server" title="Discard these edits" disabled={!edited} run={reset}>
          Discard
        </CommandButton>
        {overridden && (
          <CommandButton
            id="revert-server"
            title="Revert to the settings in its file"
            run={() => api.servers.revert(id).then(reset)}
          >
            Revert
          </CommandButton>
        )}
        {file && (
          <p className="truncate text-sm text-muted">Edits stay in Sonde, and leave {shortPath(file)} as it is.</p>
        )}
      </div>
    </form>
  );
}
