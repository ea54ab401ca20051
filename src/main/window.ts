import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen, type WebContents } from 'electron';
import { PACKAGE_ROOT } from '#core/paths.ts';
import { crashCounter } from './crash-loop.ts';
import { openExternal } from './host.ts';
import { rememberBounds, savedBounds } from './window-bounds.ts';

/** Connections live in the engine, so a crashed page only needs loading again. */
function reloadAfterCrashes(webContents: WebContents): void {
  const isCrashLoop = crashCounter();
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit' || reason === 'launch-failed') return;
    // Loading from inside this event crashes the whole app.
    setImmediate(async () => {
      if (webContents.isDestroyed()) return;
      // The page comes back to the view that was open, which may be what crashes it.
      if (isCrashLoop()) await webContents.session.clearStorageData({ storages: ['localstorage'] });
      webContents.reload();
    });
  });
}

export function createWindow(): BrowserWindow {
  const boundsFile = join(app.getPath('userData'), 'bounds.json');
  const workAreas = [screen.getPrimaryDisplay(), ...screen.getAllDisplays()].map(({ workArea }) => workArea);
  const { maximized, ...bounds } = savedBounds(boundsFile, workAreas);
  const icon = join(PACKAGE_ROOT, 'resources/icons/256x256.png');
  app.setAboutPanelOptions({ applicationName: 'Sonde', applicationVersion: app.getVersion() });
  const window = new BrowserWindow({
    ...bounds,
    icon,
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
  if (maximized) window.maximize();
  rememberBounds(window, boundsFile);
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(({ url }) => {
    void openExternal(url);
    return { action: 'deny' };
  });
  webContents.session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false));
  reloadAfterCrashes(webContents);
  void window.loadFile(join(PACKAGE_ROOT, 'out/renderer/index.html'));
  return window;
}
