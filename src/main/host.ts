import { type BrowserWindow, clipboard, dialog, Menu, Notification, safeStorage, shell } from 'electron';
import { IPC } from '#shared/contract/index.ts';
import { menuTemplate } from './menu.ts';
import type { Host } from './thread-contract.ts';

export async function openExternal(url: string): Promise<void> {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? '')) await shell.openExternal(url);
}

export function createHost(currentWindow: () => BrowserWindow | undefined): Host {
  // Dialogs are asked for by the page, so there is a window by then.
  const parent = (): BrowserWindow => currentWindow() as BrowserWindow;
  const emit: Host['emit'] = (name, payloadJson) => {
    const window = currentWindow();
    if (window && !window.isDestroyed()) window.webContents.send(IPC.event, name, payloadJson);
  };
  return {
    emit,
    async pickFiles(title) {
      // Most client configs lie in hidden folders.
      const properties = ['openFile', 'multiSelections', 'showHiddenFiles'] as const;
      return (await dialog.showOpenDialog(parent(), { title, properties: [...properties] })).filePaths;
    },
    pickFolder: async (title) =>
      (await dialog.showOpenDialog(parent(), { title, properties: ['openDirectory'] })).filePaths[0],
    pickSavePath: async (defaultPath) => (await dialog.showSaveDialog(parent(), { defaultPath })).filePath || undefined,
    copy: (text) => void clipboard.writeText(text),
    openExternal,
    notify: (title, body) => new Notification({ title, body }).show(),
    showRecentFiles(paths) {
      const template = menuTemplate(process.platform, paths, (id) => emit('app.command', JSON.stringify(id)));
      Menu.setApplicationMenu(Menu.buildFromTemplate(template));
    },
    // On Linux, `basic_text` is a fixed key, which is no encryption.
    hasKeychain: () =>
      safeStorage.isEncryptionAvailable() &&
      (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text'),
    encrypt: (text) => safeStorage.encryptString(text).toString('base64'),
    decrypt: (sealed) => safeStorage.decryptString(Buffer.from(sealed, 'base64')),
  };
}
