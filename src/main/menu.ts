import { Menu, type MenuItemConstructorOptions } from 'electron';

/** Items name commands of the window, which also handles their keys. */
export function installMenu(runCommand: (id: string) => void): void {
  const item = (label: string, id: string, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    registerAccelerator: false,
    click: () => runCommand(id),
  });
  const isMac = process.platform === 'darwin';
  const separator: MenuItemConstructorOptions = { type: 'separator' };
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('Add Server…', 'add-server', 'CmdOrCtrl+N'),
          item('Open Config…', 'open-file', 'CmdOrCtrl+O'),
          separator,
          item('Settings…', 'settings', 'CmdOrCtrl+,'),
          separator,
          { role: 'quit' },
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          item('Command Palette…', 'palette', 'CmdOrCtrl+K'),
          separator,
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
          separator,
          { role: 'toggleDevTools' },
        ],
      },
      ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    ]),
  );
}
