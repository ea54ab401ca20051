import { api } from './api.ts';
import { features } from './feature.ts';
import { showServer } from './navigation.ts';
import { showError } from './toasts.ts';

export const recentFiles = { paths: [] as string[] };

async function openFile(path: string): Promise<void> {
  for (const feature of features) if (await feature.openFile?.(path)) return;
  const [first] = await api.servers.importFile(path);
  if (first) showServer(first);
}

/** One file that cannot be read does not hold up the others. */
export async function openFiles(paths: string[]): Promise<void> {
  for (const path of paths) {
    try {
      await openFile(path);
      recentFiles.paths = await api.desktop.addRecentFile(path);
    } catch (error) {
      showError(error);
    }
  }
}

export async function chooseFiles(): Promise<void> {
  await openFiles(await api.app.pickFiles({ title: 'Open a config, a collection or a capture' }));
}
