import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from './support/app.ts';
import { isAlive, readPids, startHttpServer, testServer } from './support/servers.ts';

test('an imported server is overridden, reverted, duplicated and removed, and its file is followed but never touched', async ({
  app,
}) => {
  const page = await app.launch();
  const file = app.write('project/mcp.json', { mcpServers: { raw: testServer('raw') } });
  const before = readFileSync(file, 'utf8');
  await app.answerFileDialogs(file);
  await app.button('Open config').click();
  await app.connect('raw');
  await app.showTab('Settings');
  await app.button('Add a variable').click();
  await app.field('Name of variable 1').fill('TIDE');
  await app.field('Value of TIDE').fill('spring');
  await app.checkView('server-settings');
  await app.button('Save').click();
  await expect(page.getByText('changed: restart to apply')).toBeVisible();
  await app.button('Restart').click();
  await app.showTab('Tools');
  await expect(page.getByText('changed: restart to apply')).toBeHidden();
  await app.run('env');
  await expect(app.response).toContainText(/TIDE.*spring.*cwd.*project/s);
  await expect(app.response).not.toContainText('SONDE_HOME');

  await app.showTab('Settings');
  await app.button('Revert').click();
  await expect(page.getByText('edited here')).toBeHidden();
  await app.command('Duplicate');
  await expect(page.getByRole('group', { name: 'Added here' })).toContainText('raw-copy');
  await app.command('Remove');
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(app.serverRow('raw-copy')).toBeHidden();
  expect(readFileSync(file, 'utf8')).toBe(before);

  app.write('project/mcp.json', { mcpServers: { raw: testServer('raw'), later: testServer('raw') } });
  await expect(app.serverRow('later')).toHaveAttribute('aria-description', 'idle');
  await expect(app.serverRow('raw')).toHaveAttribute('aria-description', 'connected');
});

test('unsaved settings outlast a restart, and no secret is stored with them', async ({ app }) => {
  await app.launchWith({ ledger: { command: 'ledger', env: { API_KEY: 'planted-in-the-file' } } });
  await app.showTab('Settings');
  await app.field('Arguments').fill('--token\nplanted-by-hand');
  await app.button('Add a variable').click();
  await app.page.keyboard.type('TIDE');
  await app.field('Value of TIDE').fill('spring');
  await app.electron.close();
  expect(app.filesWith(['planted'])).toEqual([]);

  const page = await app.launch();
  await expect(page.getByRole('tab', { name: 'Settings unsaved' })).toBeVisible();
  await expect(app.field('Value of TIDE')).toHaveValue('spring');
  await expect(page.getByLabel('Value of API_KEY')).toHaveValue('planted-in-the-file');
  await expect(page.getByRole('alert')).toContainText('Enter token again');
  await app.checkView('unsaved-settings');
  await app.button('Discard').click();
  await page.reload();
  await expect(app.field('Arguments')).toHaveValue('');
});

test('editing keeps empty arguments, and arguments and variables of several lines', async ({ app }) => {
  await app.launchWith({ odd: { command: 'odd', args: ['', 'a\nb'], env: { PEM: 'c\nd' } } });
  await app.showTab('Settings');
  for (const [field, typed] of [
    ['Arguments', '\nlast'],
    ['Value of PEM', ' '],
  ]) {
    await app.field(field).press('ControlOrMeta+End');
    await app.field(field).pressSequentially(typed);
  }
  await app.field('Value of PEM').press('Backspace');
  await app.button('Save').click();
  await expect(app.page.getByText('edited here')).toBeVisible();
  const { overrides } = JSON.parse(readFileSync(`${app.env.SONDE_HOME}/servers.json`, 'utf8'));
  expect(Object.values(overrides)).toMatchObject([{ args: ['', 'a\nb', 'last'], env: { PEM: 'c\nd' } }]);
});

test('a bearer token reaches the server, is stored apart, and is redacted in Traffic until revealed', async ({
  app,
}) => {
  const { url, stop } = await startHttpServer('modern', '--http');
  const page = await app.launchWith({ remote: { url } });
  await app.showTab('Settings');
  await page.getByLabel('Bearer token').fill('planted-bearer-token');
  await app.button('Save').click();
  await app.button('Keep in a private file').waitFor();
  await app.checkView('keychain');
  await app.button('Keep in a private file').click();
  await expect(page.getByText('edited here')).toBeVisible();
  expect(readFileSync(`${app.env.SONDE_HOME}/servers.json`, 'utf8')).not.toContain('planted');
  await app.showTab('Tools');
  await app.connect('remote');
  await app.run('headers');
  await expect(app.response).toContainText('planted-bearer-token');
  await app.traffic.getByRole('searchbox').fill('method:tools/call is:received');
  await expect(app.traffic.getByRole('row')).toHaveCount(1);
  await app.traffic.getByRole('row').click();
  await app.button('Copy frame').click();
  await expect.poll(() => app.clipboard()).toContain('${secret:remote/Authorization}');
  await app.button('Reveal').click();
  await app.button('Copy frame').click();
  await expect.poll(() => app.clipboard()).toContain('planted-bearer-token');

  // As if a keychain had sealed it, and were locked now.
  const sealed = readFileSync(`${app.env.SONDE_HOME}/secrets.json`, 'utf8').replace('"value"', '"sealed"');
  const file = app.write('sonde/secrets.json', sealed);
  await app.button('Restart').click();
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText('OS keychain is locked');
  await expect(page.getByRole('form', { name: 'Missing values' })).toContainText('Authorization');
  expect(readFileSync(file, 'utf8')).toBe(sealed);
  stop();
});

for (const ending of ['disconnect', 'quit', 'kill'] as const) {
  test(`${ending} leaves no child or grandchild`, async ({ app }) => {
    const pids = `${app.home}/pids`;
    await app.launchWith({ stubborn: testServer('raw', '--fault', 'stubborn', '--pids', pids) });
    await app.connect('stubborn');
    expect(readPids(pids).filter(isAlive)).toHaveLength(2);
    if (ending === 'disconnect') await app.button('Disconnect').click();
    else if (ending === 'quit') await app.electron.close();
    else app.electron.process().kill('SIGKILL');
    await expect.poll(() => readPids(pids).filter(isAlive)).toEqual([]);
  });
}

test("started outside a terminal, it finds commands on the login shell's PATH", async ({ app }) => {
  test.skip(process.platform === 'win32', 'Windows has no login shell');
  const { command, args } = testServer('raw');
  chmodSync(app.write('tools/only-in-profile', `#!/bin/sh\nexec "${command}" "${args[0]}"\n`), 0o755);
  app.write('.bash_profile', 'export PATH="$HOME/tools:$PATH"\n');
  await app.launchWith({ profiled: { command: 'only-in-profile' } }, { env: { TERM: '', SHELL: '/bin/bash' } });
  await app.connect('profiled');
  await app.showTab('Overview');
  await expect(app.page.getByRole('tabpanel')).toContainText(`${app.home}/tools`);
});

test('the page has no Node, cannot navigate or fetch, and the engine checks what it is sent', async ({ app }) => {
  const page = await app.launch();
  const start = page.url();
  const seen = await page.evaluate(async () => {
    const blocked = new Promise((resolve) =>
      document.addEventListener('securitypolicyviolation', ({ effectiveDirective }) => resolve(effectiveDirective)),
    );
    fetch('data:text/plain,x').catch(() => undefined);
    const { invoke } = (window as any).sonde;
    return {
      node: typeof (window as any).require,
      blocked: await blocked,
      badInput: await invoke('servers', 'connect', '{"id": 1}'),
      badChannel: await invoke('servers', 'constructor', undefined),
      opened: window.open('file:///'),
    };
  });
  expect(seen).toEqual({
    node: 'undefined',
    blocked: 'connect-src',
    badInput: expect.stringContaining('Bad input'),
    badChannel: expect.stringContaining('no channel'),
    opened: null,
  });
  const refused = app.electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const outcome = new Promise((resolve) =>
      webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)),
    );
    void webContents.executeJavaScript('location.href = "other.html"');
    return outcome;
  });
  expect([await refused, page.url()]).toEqual([true, start]);
});
