import { type ReactElement, type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Restart, WatchedPaths } from '#shared/contract/restart.ts';
import { summarizeChanges } from '#shared/doctor/changes.ts';
import { baseName } from '#shared/text.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Command, Feature, ServerProps } from '#renderer/app/feature.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { whenOf } from '#renderer/ui/when.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, TextArea } from '#renderer/ui/Input.tsx';
import { DismissButton } from '#renderer/ui/states.tsx';

const MAX_LISTED = 50;

const useWatched = create<WatchedPaths>(() => ({}));
const useRestarts = create<Record<string, Restart | undefined>>(() => ({}));

async function watch(serverId: string, paths: string[]): Promise<void> {
  useWatched.setState(await api.restart.watch({ serverId, paths }), true);
}

function PathsDialog({
  serverId,
  suggested,
  onClose,
}: {
  serverId: string;
  suggested: string[];
  onClose: () => void;
}): ReactElement {
  const [text, setText] = useState(suggested.join('\n'));
  const paths = text.split('\n').flatMap((line) => line.trim() || []);
  return (
    <FormDialog
      title="Restart on change"
      action="Watch"
      disabled={paths.length === 0}
      onSubmit={() => watch(serverId, paths)}
      onClose={onClose}
    >
      <Field
        label="Files and folders"
        hint="One on each line. In a folder only source files count, so that the server’s own data and logs do not restart it."
      >
        <TextArea
          className="min-h-16 font-mono text-sm"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </FormDialog>
  );
}

async function toggle(serverId: string): Promise<void> {
  if (useWatched.getState()[serverId]) return watch(serverId, []);
  const suggested = await api.restart.suggest(serverId);
  openDialog((close) => <PathsDialog serverId={serverId} suggested={suggested} onClose={close} />);
}

function Toggle({ server: { id, spec } }: ServerProps): ReactNode {
  const isOn = useWatched((watched) => Boolean(watched[id]));
  return (
    spec.transport === 'stdio' && (
      <Button variant="chip" aria-pressed={isOn} onClick={() => toggle(id)}>
        Restart on change
      </Button>
    )
  );
}

function Notice({ server: { id } }: ServerProps): ReactNode {
  const restart = useRestarts((restarts) => restarts[id]);
  if (!restart) return null;
  const { file, time, changes } = restart;
  return (
    <div
      role="status"
      aria-label="Last restart"
      className="flex shrink-0 items-start gap-2 rounded-md border bg-panel py-1 pr-1 pl-2.5"
    >
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="leading-6">
          Restarted at {whenOf(time)}, since{' '}
          <span title={file} className="font-mono text-sm">
            {baseName(file)}
          </span>{' '}
          changed. {changes && `${summarizeChanges(changes)} in the catalog.`}
        </p>
        <ul tabIndex={changes?.length ? 0 : undefined} className="max-h-20 overflow-y-auto text-sm">
          {changes?.slice(0, MAX_LISTED).map(({ subject, message, breaking }, index) => (
            <li key={index}>
              <span className="font-mono">{subject}</span> <span className="text-muted">{message}</span>{' '}
              {breaking && <Badge tone="bad">breaking</Badge>}
            </li>
          ))}
        </ul>
      </div>
      <DismissButton what="Last restart" onDismiss={() => useRestarts.setState({ [id]: undefined })} />
    </div>
  );
}

function serverCommands({ server: { id, spec } }: ServerProps): Command[] {
  const title = useWatched.getState()[id] ? 'Stop restarting on change' : 'Restart on change…';
  return spec.transport === 'stdio' ? [{ id: 'restart-on-change', title, run: () => toggle(id) }] : [];
}

export const feature: Feature = {
  async start() {
    onEvent('restart.done', (restart) => useRestarts.setState({ [restart.serverId]: restart }));
    useWatched.setState(await api.restart.watched(), true);
  },
  serverCommands,
  slots: { serverSwitches: Toggle, serverNotice: Notice },
};
