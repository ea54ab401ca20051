import { join } from 'node:path';
import { BrowserWindow, nativeTheme } from 'electron';
import { PACKAGE_ROOT } from '#core/paths.ts';
import { openExternal } from './host.ts';

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1440,
    height: 900,
    minWidth: 960,
    minHeight: 600,
    title: 'Sonde',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#121317' : '#ffffff',
    webPreferences: {
      preload: join(PACKAGE_ROOT, 'out/preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(({ url }) => {
    void openExternal(url);
    return { action: 'deny' };
  });
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  // Connections live in the engine, so a crashed page only needs loading again.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') webContents.reload();
  });
  void window.loadFile(join(PACKAGE_ROOT, 'out/renderer/index.html'));
  return window;
}
