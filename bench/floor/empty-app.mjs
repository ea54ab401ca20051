// The floor for the window: Electron with one line of text.
import { app, BrowserWindow, Menu } from 'electron';

Menu.setApplicationMenu(null);
app.whenReady().then(() => new BrowserWindow({ width: 1440, height: 900 }).loadURL('data:text/html,<p>Ready</p>'));
