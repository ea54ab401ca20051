import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createDiscoveryHandler } from '#core/discovery/publish/handler.ts';
import { expect, test } from './support/app.ts';
import { serve } from './support/http.ts';
import { isAlive, npmServer, readPids, sonde, startHttpServer, testServer } from './support/servers.ts';

async function palette(app, query) {
  await app.page.keyboard.press('ControlOrMeta+k');
  await app.page.getByRole('dialog').getByRole('combobox').fill(query);
  return app.page.getByRole('dialog').getByRole('option');
}

test('the palette finds what servers offer, connected or not, also after a restart', async ({ app }) => {
  const pids = join(app.home, 'pids');
  await app.launchWith({
    memory: npmServer('memory'),
    everything: npmServer('everything'),
    broken: testServer('raw', '--fault', 'exit'),
    silent: testServer('raw', '--fault', 'silent', '--pids', pids),
  });
  await app.connect('memory');
  await app.openTool('read_graph');
  const saved = join(app.home, 'memory.md');
  await app.answerFileDialogs(saved);
  await app.command('Save reference documentation');
  await expect.poll(() => existsSync(saved) && readFileSync(saved, 'utf8')).toContain('### `read_graph`');
  expect(existsSync(pids)).toBe(false);

  await app.command('Discover what all servers offer');
  await app.button('Start 4 servers').click();
  const dialog = app.page.getByRole('dialog');
  await expect(dialog.getByRole('status')).toHaveText('3 of 4 read', { timeout: 25_000 });
  await expect(dialog).toContainText(/\d+ prompts[^]*exited with code 3/);

  await app.button('Cancel').click();
  await expect(app.button('Done')).toBeVisible();
  await expect(dialog.getByRole('status')).toHaveText('2 servers read, 1 failed');
  expect(readPids(pids).filter(isAlive)).toEqual([]);

  await app.checkView('discover-all');

  await app.restart();
  await expect((await palette(app, 'simple prompt')).first()).toContainText('prompt of everything');
  await app.page.keyboard.press('Enter');
  await app.button('Connect').first().click();
  await expect(app.page.getByRole('heading', { name: 'simple-prompt' })).toBeVisible();
  await (await palette(app, 'architecture')).filter({ hasText: 'resource of everything' }).click();
  await expect(app.page.getByRole('option', { name: /architecture\.md$/, selected: true })).toBeVisible();
  const found = await palette(app, 'search');
  await expect(found.filter({ hasText: 'search_nodes' })).toContainText('tool of memory');
  await app.checkView('discovery');
  await found.filter({ hasText: 'search_nodes' }).click();
  await app.button('Connect').first().click();
  await expect(app.page.getByRole('heading', { name: 'search_nodes', exact: true })).toBeVisible();
});

test("finds a site's endpoint, and shows what it advertises with and without a token", async ({ app }) => {
  const remote = await startHttpServer('modern', '--http');
  const catalog = {
    name: 'modern',
    version: '2.0.0',
    endpoint: remote.url,
    tools: [{ name: 'echo' }, { name: '_hidden' }],
  };
  const discovery = createDiscoveryHandler({ catalog, policy: 'authenticated', auth: { token: 'open-sesame' } });
  const site = await serve((request, response) => discovery(request, response));
  const page = await app.launch();
  await app.command('Look up a site');
  await app.field('Site').fill(`127.0.0.1:${site.port}`);
  await page.getByLabel('Bearer token').fill('open-sesame');
  await app.button('Look up').click();
  await expect(page.getByRole('group', { name: 'Without credentials' })).toContainText('2 tools (no names)');
  await expect(page.getByRole('group', { name: 'With credentials' })).toContainText('2 tools: echo (1 not named)');
  await app.checkView('site');
  await app.button('Add and connect').click();
  await app.run('headers');
  await expect(app.response).toContainText('user-agent');
  await expect(app.response).not.toContainText('open-sesame');
  await app.command('Show what its site advertises');
  await expect(page.getByRole('dialog')).toContainText('advertises no server');
  await app.checkView('advertised');
  site.stop();
  remote.stop();
});

test('copies a config that runs Sonde as an MCP server', async ({ app }) => {
  await app.launch();
  await app.command('Add Sonde to a client');
  await app.page.getByRole('dialog').getByRole('button', { name: 'Copy', exact: true }).click();
  await expect.poll(() => app.clipboard()).toContain('"mcp"');
  const { stdout } = await sonde(['discover', '--config', app.write('copied.json', await app.clipboard())], {
    env: app.env,
  });
  expect(stdout).toContain('discoverMCPCapabilities');
});
