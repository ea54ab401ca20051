import type { WorkspaceServer } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';

const DiscoverDialog = lazyView(() => import('./DiscoverDialog.tsx'));
const SiteDialog = lazyView(() => import('./SiteDialog.tsx'));
const SiteDocuments = lazyView(() => import('./SiteDocuments.tsx'));

export function openDiscover(): void {
  openDialog((close) => <DiscoverDialog onClose={close} />);
}

export function openSiteDialog(): void {
  openDialog((close) => <SiteDialog onClose={close} />);
}

export function openAdvertised({ id, spec }: WorkspaceServer): void {
  openDialog((close) => (
    <Dialog wide title={`What the site of ${spec.name} advertises`} onClose={close}>
      <SiteDocuments read={() => api.discovery.readServerSite(id)} />
    </Dialog>
  ));
}
