import { baseName } from '#shared/text.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Command, Feature } from '#renderer/app/feature.ts';
import { openFiles, recentFiles } from '#renderer/app/files.ts';
import { showError } from '#renderer/app/toasts.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';

async function installCommand(): Promise<void> {
  const { file, folder, isOnPath } = await api.desktop.installCommand();
  openDialog((close) => (
    <Dialog title="The sonde command is installed" onClose={close}>
      <p className="font-mono wrap-anywhere">{file}</p>
      <p className="wrap-anywhere">
        {isOnPath ? 'Try' : `Add ${folder} to your PATH if it is not there, then try`}{' '}
        <code className="font-mono whitespace-nowrap">sonde --help</code> in a new terminal. It needs no Node.
      </p>
    </Dialog>
  ));
}

const keepRecent = (paths: string[]): void => void (recentFiles.paths = paths);

const openRecent = (path: string): Command => ({
  id: `recent-${path}`,
  title: `Open recent: ${baseName(path)}`,
  detail: path,
  run: () => openFiles([path]),
});

const clearRecent: Command = {
  id: 'clear-recent-files',
  title: 'Clear recent files',
  run: () => api.desktop.clearRecentFiles().then(keepRecent),
};

export const feature: Feature = {
  // Only the menu and the palette need them, so the launch does not wait.
  start: () => requestIdleCallback(() => void api.desktop.recentFiles().then(keepRecent, showError)),
  commands: () => [
    { id: 'install-command', title: 'Install the sonde command', run: () => installCommand().catch(showError) },
    ...recentFiles.paths.map(openRecent),
    ...(recentFiles.paths.length > 0 ? [clearRecent] : []),
  ],
};
