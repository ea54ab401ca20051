import { app, type BrowserWindow, dialog, ipcMain, Menu } from 'electron';
import type { Launch } from '#shared/contract/app.ts';
import { IPC } from '#shared/contract/index.ts';
import { problemOf } from '#shared/problem.ts';
import { serveApps } from './apps.ts';
import { startEngine } from './engine-thread.ts';
import { createHost } from './host.ts';
import { parseLaunch } from './launch-arguments.ts';
import { profileFolder } from './profile-folder.ts';
import { createWindow } from './window.ts';

/** Past this, the watchdog ends whatever is left. */
const SHUTDOWN_MS = 5000;

function run(launch: Launch): void {
  let window: BrowserWindow | undefined;
  const host = createHost(() => window);
  const engine = startEngine(host, {
    onRestart(problem) {
      const report = (): void => void engine().report(problem);
      if (!window || window.isDestroyed()) return report();
      // All that the page shows came from the old engine. The notice is for the new page.
      window.webContents.once('did-finish-load', report).reload();
    },
    onGiveUp({ message }) {
      dialog.showErrorBox(
        'Sonde has to close',
        `Its engine keeps stopping: ${message}\nYour servers and history are saved.`,
      );
      app.exit(1);
    },
  });
  void engine().launch(launch);
  serveApps((...call) => engine().invoke(...call));

  ipcMain.on(
    IPC.invoke,
    ({ sender, senderFrame }, id: unknown, service: unknown, method: unknown, inputJson: unknown) => {
      // Only Sonde's own page may call the engine.
      if (!window || window.isDestroyed() || senderFrame !== window.webContents.mainFrame) return;
      void engine()
        .invoke(String(service), String(method), typeof inputJson === 'string' ? inputJson : undefined)
        .catch((error: unknown) => JSON.stringify({ problem: problemOf(error) }))
        .then((answerJson) => sender.isDestroyed() || sender.send(IPC.answer, id, answerJson));
    },
  );

  app.on('second-instance', (_event, _argv, _cwd, second) => {
    void engine().launch(second as Launch);
    if (window?.isMinimized()) window.restore();
    window?.focus();
  });
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void engine().launch({ files: [path] });
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    setTimeout(() => app.exit(), SHUTDOWN_MS);
    void engine()
      .shutDown()
      .finally(() => app.exit());
  });

  // Spares Electron from building its default menu.
  Menu.setApplicationMenu(null);
  void app.whenReady().then(() => {
    host.showRecentFiles([]);
    window = createWindow();
  });
}

app.setPath('userData', profileFolder());
const launch = parseLaunch(process.argv, process.cwd(), !process.defaultApp);
if (app.requestSingleInstanceLock(launch)) run(launch);
else app.exit();
