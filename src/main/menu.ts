import type { MenuItemConstructorOptions as Item } from 'electron';

const SEPARATOR: Item = { type: 'separator' };

/** Items name commands of the window, which also handles their keys. */
export function menuTemplate(
  platform: NodeJS.Platform,
  recentFiles: string[],
  runCommand: (id: string) => void,
): Item[] {
  const item = (label: string, id: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    registerAccelerator: false,
    click: () => runCommand(id),
  });
  const onMac = (...items: Item[]): Item[] => (platform === 'darwin' ? items : []);
  const offMac = (...items: Item[]): Item[] => (platform === 'darwin' ? [] : items);
  const settings = [item('Settings…', 'settings', 'CmdOrCtrl+,'), item('Install the sonde Command', 'install-command')];
  // A single ampersand would mark a mnemonic.
  const recent = recentFiles.map((path) => item(path.replaceAll('&', '&&'), `recent-${path}`));

  return [
    ...onMac({
      label: 'Sonde',
      submenu: [
        { role: 'about' },
        SEPARATOR,
        ...settings,
        SEPARATOR,
        { role: 'services' },
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        SEPARATOR,
        { role: 'quit' },
      ],
    }),
    {
      label: '&File',
      submenu: [
        item('Add Server…', 'add-server', 'CmdOrCtrl+N'),
        item('Open…', 'open-file', 'CmdOrCtrl+O'),
        {
          label: 'Open Recent',
          enabled: recent.length > 0,
          submenu: [...recent, SEPARATOR, item('Clear Recent Files', 'clear-recent-files')],
        },
        ...offMac(SEPARATOR, ...settings, SEPARATOR, { role: 'quit' }),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Command Palette…', 'palette', 'CmdOrCtrl+K'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        // The role's own key needs Shift on most keyboards.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        SEPARATOR,
        { role: 'toggleDevTools' },
      ],
    },
    ...onMac({ role: 'windowMenu' }),
    ...offMac({ label: '&Help', submenu: [{ role: 'about' }] }),
  ];
}
