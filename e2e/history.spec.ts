import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { splitCommandLine } from '#shared/config/command-line.ts';
import { expect, test } from './support/app.ts';
import { sonde } from './support/servers.ts';

/** The raw server, which starts only once the file in its argument is gone. */
const HELD_SERVER = `
import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
const hold = process.argv.pop();
while (existsSync(hold)) await setTimeout(20);
await import(${JSON.stringify(new URL('servers/raw.mjs', import.meta.url))});`;

test('a past call is found, run again, compared, copied and repeated', async ({ app }) => {
  const hold = join(app.home, 'hold');
  await app.launchWith({ raw: { command: process.execPath, args: [app.write('held.mjs', HELD_SERVER), hold] } });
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
  // What is cancelled while the server starts is never sent.
  app.write('hold', '');
  await app.button('Run again').click();
  await app.command('Cancel the call');
  await app.button('Run again').waitFor();
  rmSync(hold);
  await expect(page.getByText('1 of 1 connected')).toBeVisible();
  await app.checkView('history-call');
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
  const [, ...args] = splitCommandLine(await app.clipboard());
  await app.command('Clear the history');
  await page.getByRole('dialog', { name: 'Clear the history?' }).waitFor();
  await app.checkView('clear-history');
  await app.button('Clear').click();
  await expect(page.getByText('No calls yet')).toBeVisible();
  await app.checkView('history-empty');
  if (process.platform === 'win32') return;
  expect(await sonde(args, { env: app.env })).toMatchObject({ status: 0, stdout: "ECHO:it’s $HOME's south\n" });
});
