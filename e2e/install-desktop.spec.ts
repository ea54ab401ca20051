import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../scripts/electron-runtime.ts';
import { type App, expect, test } from './support/app.ts';
import { runProgram, SANDBOX } from './support/installed.ts';
import { ROOT, sonde, testServer } from './support/servers.ts';

/** Chooses a native menu item, and says whether it was there. */
const choose = (app: App, id: string) =>
  app.electron.evaluate(({ Menu }, itemId) => {
    const item = Menu.getApplicationMenu()?.getMenuItemById(itemId);
    item?.click();
    return Boolean(item);
  }, id);

test('a second launch hands over its file, which stays under Open Recent, and the window keeps its place', async ({
  app,
}) => {
  await app.launch();
  const file = app.write('R&D.json', { mcpServers: { second: testServer('raw') } });
  const options = { env: { ...app.env, ELECTRON_RUN_AS_NODE: undefined }, cwd: app.home };
  expect((await runProgram(findElectron().executable, [ROOT, ...SANDBOX, 'R&D.json'], options)).status).toBe(0);
  await expect(app.serverRow('second')).toBeVisible();
  await app.page.evaluate((json) => window.sonde.invoke('servers', 'removeFile', json), JSON.stringify(file));

  const bounds = { x: 30, y: 60, width: 980, height: 640 };
  const boundsNow = () => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await app.electron.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), bounds);
  await expect.poll(boundsNow).toEqual(bounds);
  await app.restart();
  await expect.poll(boundsNow).toEqual(bounds);

  await expect(app.serverRow('second')).toBeHidden();
  await expect.poll(() => choose(app, `recent-${file}`)).toBe(true);
  await expect(app.serverRow('second')).toBeVisible();
  await app.command('Clear recent files');
  await expect.poll(() => JSON.parse(readFileSync(join(app.env.SONDE_HOME, 'recent.json'), 'utf8')).files).toEqual([]);

  for (const id of ['add-server', 'settings', 'palette']) {
    await choose(app, id);
    await expect(app.page.getByRole('dialog')).toBeVisible();
    await app.page.keyboard.press('Escape');
    await expect(app.page.getByRole('dialog')).toBeHidden();
  }
});

test('the menu installs the command, but never over a file of someone else', async ({ app }) => {
  await app.launch({ env: { LOCALAPPDATA: app.home } });
  const name = process.platform === 'win32' ? 'Microsoft/WindowsApps/sonde.cmd' : '.local/bin/sonde';
  await choose(app, 'install-command');
  await expect(app.page.getByRole('dialog')).toContainText(join(app.home, name));
  await app.checkView('install-command');
  const listed = await runProgram(
    join(app.home, name),
    ['list', app.write('a b.json', { mcpServers: { raw: testServer('raw') } })],
    {
      env: { ...app.env, LOCALAPPDATA: app.home },
    },
  );
  expect(listed).toMatchObject({ status: 0, stdout: expect.stringContaining('raw') });

  await app.page.keyboard.press('Escape');
  app.write(name, 'theirs');
  await app.command('Install the sonde command');
  await expect(app.page.getByText('Sonde did not write it')).toBeVisible();
  expect(readFileSync(join(app.home, name), 'utf8')).toBe('theirs');
});

test('the command says when the app does not start', async ({ app }) => {
  const { status, stderr } = await sonde([], { env: { ...app.env, SONDE_APP: join(app.home, 'moved.AppImage') } });
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('The app did not start') });
});
