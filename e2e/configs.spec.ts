import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type App, expect, test } from './support/app.ts';
import { commandLine, npmServer, ROOT } from './support/servers.ts';

const FIXTURES = join(ROOT, 'src/core/config/fixtures');
const everything = npmServer('everything');

async function paste(app: App, text: string) {
  await app.electron.evaluate(({ clipboard }, copied) => clipboard.writeText(copied), text);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
}

test('every sample config gives its expected servers, problems or error', async ({ app }) => {
  const page = await app.launch();
  const expected = Object.entries<any>(JSON.parse(readFileSync(join(FIXTURES, 'expected.json'), 'utf8')));
  expect(expected.map(([name]) => name)).toEqual(
    expect.arrayContaining(readdirSync(FIXTURES).filter((name) => /(?<!expected)\.(json|toml|yaml|txt)$/.test(name))),
  );
  for (const [name, want] of expected) {
    await app.drop(join(FIXTURES, name));
    if (want.error) {
      await expect(page.getByRole('alert').filter({ hasText: name })).toContainText(
        new RegExp(`line ${want.line}, .*${want.error}`),
      );
      continue;
    }
    const group = page.getByRole('group', { name });
    await expect(group.locator('[data-server-row]')).toContainText(
      want.servers.map((server) => server.name ?? 'compass'),
    );
    await expect(group.locator('[data-server-row]')).toHaveCount(want.servers.length);
    await expect(group.getByRole('alert')).toContainText(want.problems);
  }
  const { result } = JSON.parse(await page.evaluate(() => window.sonde.invoke('servers', 'all', undefined)));
  expect(result.groups.map(({ servers }) => servers.map(({ spec }) => spec))).toMatchObject(
    expected.flatMap(([, { servers }]) =>
      servers ? [servers.map((server) => ({ ...server, name: server.name ?? 'compass' }))] : [],
    ),
  );
});

test('adds servers from a paste, a command line and a URL, and keeps them', async ({ app }) => {
  let page = await app.launch();
  const field = page.getByRole('textbox', { name: 'Config, command line or URL' });
  // A window that has only just opened may miss the paste.
  await expect(async () => {
    await paste(
      app,
      '"birdsong": {"command": "npx", "args": ["birdsong"], "env": {"KEY": "<your key>"}},\n"half": {"args": []}',
    );
    await expect(field).toBeVisible({ timeout: 3000 });
  }).toPass();
  await expect(page.getByRole('list', { name: 'Config checks' })).toContainText(/npx may stop.*placeholder/);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('"half" has neither');
  await app.checkView('add-server');
  await page.getByRole('textbox', { name: 'Name of server 1' }).fill('birds');
  await app.button('Add').click();
  await expect(page.getByRole('heading', { name: 'birds' })).toBeVisible();
  await expect(page.getByRole('list', { name: 'Config checks' })).toContainText('Put "-y" first');

  await page.keyboard.press('ControlOrMeta+n');
  await field.fill('{"a": {"command": "D:\\Maps"}}');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('backslash');
  await expect(app.button('Add')).toBeDisabled();
  await field.fill(commandLine(everything));
  await expect(app.button('Add')).toBeEnabled();
  await field.press('Enter');
  await app.connect('everything');

  await page.getByRole('searchbox', { name: 'Filter tools' }).focus();
  await paste(app, 'echo');
  await expect(page.getByRole('searchbox', { name: 'Filter tools' })).toHaveValue('echo');
  await app.button('Add server').click();
  await field.fill('https://mcp.tides.invalid/mcp');
  await expect(app.button('Add')).toBeEnabled();
  await app.button('Edit as fields').click();
  await app.checkView('add-server-fields');
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name', exact: true }).fill('tides');
  await app.button('Add').click();
  await expect(app.serverRow('tides')).toBeVisible();

  // What is left in the dialog is kept, unless it holds a secret.
  for (const line of ['loom --api-key "half typed key"', 'loom --weave']) {
    await app.button('Add server').click();
    await field.fill(line);
    await expect(page.getByRole('list', { name: 'Servers to add' })).toContainText(line.slice(0, 12));
    await app.button('Cancel').click();
    await page.evaluate(() => window.sonde.invoke('app', 'recall', '"add-server"'));
    expect(app.filesWith(['half typed key'])).toEqual([]);
  }

  page = await app.restart();
  await expect(page.locator('[data-server-row]')).toContainText(['birds', 'everything', 'tides']);
  await app.button('Add server').click();
  await expect(app.field('Config')).toHaveValue('loom --weave');
});

test("finds every client's servers and a project's, asks for a missing value, and follows the file", async ({
  app,
}) => {
  app.write('.codex/config.toml', '[mcp_servers.loom]\ncommand = "loom-mcp"');
  app.write('.cursor/mcp.json', '{"mcpServers": {} {');
  const inputs = [{ id: 'word', type: 'promptString', description: 'The magic word' }];
  const servers = { asks: { ...everything, arg: [], env: { WORD: '${input:word}', HERE: '${workspaceFolder}' } } };
  app.write('ferry/.vscode/mcp.json', { inputs, servers });
  const page = await app.launch();
  await app.command('Find my servers');
  await expect(page.getByRole('list', { name: 'Config files' })).toContainText(/Cursor.*line 1.*Codex.*loom/);
  await app.answerFileDialogs(join(app.home, 'ferry'));
  await app.button('Look in a project…').click();
  await expect(app.button('Add 2 servers')).toBeEnabled();
  await app.checkView('find-servers');
  await app.button('Add 2 servers').click();

  await app.serverRow('loom').click();
  await expect(page.getByRole('list', { name: 'Config checks' })).toContainText('"loom-mcp" was not found');
  await app.serverRow('asks').click();
  await app.button('Connect').click();
  await page.getByLabel('word: The magic word').fill('please');
  await app.checkView('missing-values');
  await page.getByLabel('word: The magic word').press('Enter');
  await app.run('get-env');
  await expect(app.response).toContainText('please');
  await expect(app.response).toContainText('ferry');
  await expect(page.getByRole('list', { name: 'Config checks' })).toContainText('"arg"');
  await app.command('Dismiss the notice');
  await expect(page.getByRole('list', { name: 'Config checks' })).toBeHidden();
  await app.command('Enter its values again');
  await page.getByLabel('word: The magic word').fill('thanks');
  await app.button('Continue').click();
  await expect(async () => {
    await app.button('Run').click();
    await expect(app.response).toContainText('thanks', { timeout: 1000 });
  }).toPass();

  const marker = join(app.home, 'ran');
  app.write('ferry/.vscode/mcp.json', {
    servers: {
      asks: { command: 'node', args: ['-e', 'fs.writeFileSync(process.argv[1], "")', marker] },
      more: everything,
    },
  });
  await expect(app.serverRow('more')).toBeVisible();
  await expect(page.getByText('changed: restart to apply')).toBeVisible();
  expect(existsSync(marker)).toBe(false);
});

test('copies and saves a config for each kind of client', async ({ app }) => {
  const page = await app.launchWith({
    memory: {
      command: 'npx',
      args: ['-y', '@modelcontextprotocol/server-memory'],
      env: { MEMORY_FILE_PATH: '${env:NOTES}' },
    },
    tides: { url: 'https://tides.example.com/mcp', headers: { Authorization: 'Bearer tok-12345678' } },
  });
  const preview = page.getByRole('group', { name: 'Preview' });
  const copied = async (client: string, shows: string) => {
    await page.getByRole('combobox', { name: 'Client' }).selectOption(client);
    await expect(preview).toContainText(shows);
    await app.button('Copy').click();
    await expect.poll(() => app.clipboard()).toBe(await preview.textContent());
    return app.clipboard();
  };
  await app.serverRow('tides').click();
  await app.button('Copy config').click();
  expect(JSON.parse(await copied('Cursor', '"url"'))).toEqual({
    mcpServers: { tides: { url: 'https://tides.example.com/mcp', headers: { Authorization: 'Bearer tok-12345678' } } },
  });
  await expect(page.getByRole('list', { name: 'Notes' })).toContainText('holds secrets: Authorization');
  expect(await copied('Claude Desktop', 'mcp-remote')).not.toContain('"url"');
  await copied('Windsurf', '"serverUrl"');
  await page.getByRole('checkbox', { name: 'memory' }).check();
  await page.getByRole('checkbox', { name: 'Use placeholders for secrets' }).check();
  expect(await copied('Codex', 'bearer_token_env_var = "TIDES_TOKEN"')).not.toContain('tok-12345678');
  await app.checkView('copy-config');

  await app.answerFileDialogs(join(app.home, 'saved.toml'));
  await app.button('Save as…').click();
  await expect(page.getByText('Saved ~')).toBeVisible();
  expect(readFileSync(join(app.home, 'saved.toml'), 'utf8')).toBe(await preview.textContent());

  await app.button('Command').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('cannot carry');
  await page.getByRole('combobox', { name: 'Shell' }).selectOption('PowerShell');
  await copied('Claude Code', "--env 'MEMORY_FILE_PATH=${NOTES}' '--' npx");
});

test('installs into a client, refuses a file that has changed, and undoes', async ({ app }) => {
  const before = '{\n\t// mine\n\t"mcpServers": {\n\t\t"old": { "command": "old" }\n\t}\n}\n';
  const file = app.write('.cursor/mcp.json', before.replace('mine', 'earlier'));
  const page = await app.launchWith({
    memory: { command: 'npx', args: ['-y', '@modelcontextprotocol/server-memory'] },
  });
  await app.button('Copy config').click();
  await app.button('Install…').click();
  await expect(page.getByRole('group', { name: 'Changes' })).toContainText('+\t\t"memory": {');
  await app.checkView('install');

  app.write('.cursor/mcp.json', before);
  await app.button('Install').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('has changed since');
  await expect(page.getByRole('group', { name: 'Changes' })).toContainText('// mine');
  await app.button('Install').click();
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('Written');
  await app.checkView('installed');
  expect(readFileSync(file, 'utf8')).toContain(
    '// mine\n\t"mcpServers": {\n\t\t"old": { "command": "old" },\n\t\t"memory": {',
  );
  await app.button('Undo').click();
  await expect(app.button('Install')).toBeEnabled();
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test('writes a local edit to its file', async ({ app }) => {
  const before =
    '# mine\n[mcp_servers.loom]\ncommand = "node" # runtime\nargs = ["/loom.js"]\nstartup_timeout_sec = 20\n';
  const file = app.write('.codex/config.toml', before);
  const page = await app.launch({ args: [file] });
  await app.showTab('Settings');
  await page.getByRole('textbox', { name: 'Command' }).fill('bun');
  await app.button('Save').click();
  await app.button('Write to file').click();
  await expect(app.button('Write')).toBeEnabled();
  await app.checkView('write-to-file');
  await app.button('Write').click();
  await app.button('Done').click();
  expect(readFileSync(file, 'utf8')).toBe(before.replace('"node"', '"bun"'));
  await expect(page.getByText('edited here')).toBeHidden();

  await app.command('Undo the last change');
  await expect(page.getByText('edited here')).toBeVisible();
  expect(readFileSync(file, 'utf8')).toBe(before);
});
