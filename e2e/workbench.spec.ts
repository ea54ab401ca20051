import { splitCommandLine } from '#shared/config/command-line.ts';
import { expect, test } from './support/app.ts';
import { sonde, testServer } from './support/servers.ts';

test('a past call is found, run again, compared, copied and repeated', async ({ app }) => {
  await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  for (const message of ['maps of the north', "it’s $HOME's south"]) {
    await app.run('echo', { message });
    await expect(app.response).toContainText(message);
  }
  await app.run('fail');
  await app.button('More call actions').click();
  await app.page.getByRole('menuitem', { name: 'Repeat…' }).click();
  await app.page.getByLabel('Times').fill('40');
  await app.page.getByLabel('At once').fill('4');
  await app.button('Start').click();
  await expect(app.page.getByRole('list', { name: 'Errors' })).toContainText('40 times: Tool error');
  await expect(app.page.getByRole('dialog')).toContainText(/p50[\d.]+ m?sp95[\d.]+ m?sp99[\d.]+ m?s/);
  await expect(app.page.getByRole('img', { name: /Latency of each call/ }).locator('canvas')).toBeVisible();
  await app.checkView('repeat');

  const page = await app.restart();
  await app.button('History').click();
  const calls = page.getByRole('listbox', { name: 'Calls' }).getByRole('option');
  await expect(calls).toHaveCount(3);
  const search = page.getByRole('searchbox', { name: 'Search history' });
  await search.fill('ECHO:maps');
  await expect(calls).toHaveCount(1);
  await app.button('Run again').click();
  await expect(calls).toHaveCount(2);
  await expect(app.response).toContainText('ECHO:maps of the north');
  await app.button('Compare').click();
  await search.fill('');
  await expect(calls).toHaveCount(4);
  await calls.nth(2).click();
  await expect(page.locator('del').first()).toHaveText('maps');
  await app.checkView('history');

  await app.command('Copy as sonde call');
  await expect(page.getByText('Copied')).toBeVisible();
  if (process.platform === 'win32') return;
  const [, ...args] = splitCommandLine(await app.clipboard());
  expect(await sonde(args, { env: app.env })).toMatchObject({ status: 0, stdout: "ECHO:it’s $HOME's south\n" });
});

test('a server restarts when it is saved, and the form stays as it was', async ({ app }) => {
  const tool = (name: string) => ({
    name,
    inputSchema: { type: 'object', properties: { message: { type: 'string' } } },
  });
  const tools = app.write('project/tools.json', [tool('echo'), tool('old')]);
  const source = `await import(${JSON.stringify(new URL('servers/raw.mjs', import.meta.url))});`;
  const script = app.write('project/server.mjs', source);
  const page = await app.launchWith({ mine: { command: process.execPath, args: [script, '--tools-file', tools] } });
  await app.connect('mine');
  await app.openTool('echo');
  await app.field('message').fill('half typed');
  await app.button('Restart on change').click();
  await app.field('Files and folders').waitFor();
  await app.checkView('restart-paths');
  await expect(page.getByLabel('Files and folders')).toHaveValue(/project$/);
  await app.button('Watch').click();
  await expect(app.button('Restart on change')).toHaveAttribute('aria-pressed', 'true');

  app.write('project/server.mjs', 'syntax error');
  await expect(app.serverRow('mine')).toHaveAttribute('aria-description', 'failed');
  app.write('project/tools.json', [tool('echo'), tool('fresh')]);
  app.write('project/server.mjs', source);
  await expect(page.getByRole('status', { name: 'Last restart' })).toContainText(
    /server\.mjs changed. 2 changes, 1 breaking[^]*old[^]*fresh/,
  );
  await expect(app.field('message')).toHaveValue('half typed');
  await app.checkView('restart');
});
