import type { ServerSpec } from '#shared/server.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { shortPath } from '#renderer/features/servers/store.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { useAddText } from './store.ts';

const AddServerDialog = lazyView(() => import('./AddServerDialog.tsx'));
const ChangeDialog = lazyView(() => import('./ChangeDialog.tsx'));
const CopyConfigDialog = lazyView(() => import('./CopyConfigDialog.tsx'));
const FindServersDialog = lazyView(() => import('./FindServersDialog.tsx'));

export function openAddServer(pasted?: string): void {
  if (pasted !== undefined) useAddText.setState({ text: pasted });
  openDialog((close) => <AddServerDialog onClose={close} />);
}

export function openFindServers(): void {
  openDialog((close) => <FindServersDialog onClose={close} />);
}

/** `servers` are ids from the sidebar, to which the user can add others, or specs of servers that are not in it. */
export function openCopyConfig({ servers, client }: { servers: string[] | ServerSpec[]; client?: string }): void {
  openDialog((close) => <CopyConfigDialog initial={servers} initialClient={client} onClose={close} />);
}

export function openWriteToFile({ id, spec }: WorkspaceServer): void {
  openDialog((close) => (
    <ChangeDialog
      title={`Write ${spec.name} to its file`}
      action="Write"
      planKey={[]}
      plan={() => api.configs.planWrite(id)}
      onClose={close}
    />
  ));
}

export async function undoChange(): Promise<void> {
  const { file, backup } = await api.configs.undo({});
  showNote(`${backup ? 'Restored' : 'Removed'} ${shortPath(file)}`);
}
