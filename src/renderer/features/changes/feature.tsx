import type { ReactNode } from 'react';
import { baseName } from '#shared/text.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Command, Feature, ServerProps } from '#renderer/app/feature.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { healthOf, useHealth } from '#renderer/features/health/store.ts';
import { selectedServer } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import type { Comparison } from './ChangesDialog.tsx';

const ChangesDialog = lazyView(() => import('./ChangesDialog.tsx'));

const pick = async (title: string): Promise<string | undefined> => (await api.app.pickFiles({ title }))[0];

function show(comparison: Comparison): void {
  openDialog((close) => <ChangesDialog {...comparison} onClose={close} />);
}

async function review(id: string): Promise<void> {
  const onAccept = (): Promise<void> => api.doctor.acceptChanges(id);
  show({ entries: await api.doctor.changes(id), beforeTitle: 'Last seen', afterTitle: 'Now', onAccept });
}

async function compareWithServer({ server }: ServerProps, given?: string): Promise<void> {
  const file = given ?? (await pick('Choose a snapshot'));
  if (!file) return;
  const entries = await api.doctor.compare({ file, with: { serverId: server.id } });
  show({ entries, beforeTitle: baseName(file), afterTitle: server.spec.name });
}

async function compareFiles(given?: string): Promise<void> {
  const file = given ?? (await pick('Choose the older snapshot'));
  const newer = file && (await pick('Choose the newer snapshot'));
  if (!file || !newer) return;
  show({
    entries: await api.doctor.compare({ file, with: { file: newer } }),
    beforeTitle: baseName(file),
    afterTitle: baseName(newer),
  });
}

function ChangedNotice({ server }: ServerProps): ReactNode {
  const { changes } = useHealth(server.id);
  return (
    changes && (
      <output
        aria-label="Changed since last time"
        className={`flex shrink-0 items-center gap-2 rounded-md border py-1 pr-1 pl-2.5 ${changes.breaking ? 'border-bad/40 bg-bad/5' : 'border-warn/40 bg-warn/5'}`}
      >
        <span className="flex-1">
          <span className="font-medium">Changed since last time:</span> {changes.summary}.{' '}
          {changes.rewords && 'Some text that a model reads is new.'}
        </span>
        <Button variant="chip" onClick={() => review(server.id)}>
          Review changes
        </Button>
        <Button variant="chip" onClick={() => api.doctor.acceptChanges(server.id)}>
          Mark as seen
        </Button>
      </output>
    )
  );
}

function serverCommands(props: ServerProps): Command[] {
  const { id } = props.server;
  const saveSnapshot = async (): Promise<unknown> => (await api.doctor.saveSnapshot(id)) && showNote('Snapshot saved');
  const whenChanged = [
    { id: 'review-changes', title: 'Review changes since last time', run: () => review(id) },
    { id: 'accept-changes', title: 'Mark changes as seen', run: () => api.doctor.acceptChanges(id) },
  ];
  const whenConnected = [
    { id: 'save-snapshot', title: 'Save snapshot…', run: saveSnapshot },
    { id: 'compare-snapshot', title: 'Compare with a snapshot…', run: () => compareWithServer(props) },
  ];
  return [...(healthOf(id).changes ? whenChanged : []), ...(props.state.status === 'connected' ? whenConnected : [])];
}

/** A snapshot is compared with the server on screen, or else with a second file. */
async function openFile(path: string): Promise<boolean> {
  if (!(await api.doctor.isSnapshot(path))) return false;
  const props = selectedServer();
  await (props?.state.status === 'connected' ? compareWithServer(props, path) : compareFiles(path));
  return true;
}

export const feature: Feature = {
  commands: () => [{ id: 'compare-snapshots', title: 'Compare two snapshots…', run: () => compareFiles() }],
  serverCommands,
  openFile,
  slots: { serverNotice: ChangedNotice },
};
