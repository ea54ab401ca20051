import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';

const AlertSettingsDialog = lazyView(() => import('./AlertSettingsDialog.tsx'));

export async function openAlertSettings(): Promise<void> {
  const saved = await api.monitor.alertSettings();
  openDialog((close) => <AlertSettingsDialog saved={saved} onClose={close} />);
}
