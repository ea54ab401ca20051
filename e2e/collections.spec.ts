import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type App, expect, test } from './support/app.ts';
import { npmServer, sonde, testServer } from './support/servers.ts';

const runResult = (app: App) => app.page.getByRole('status', { name: 'Result of the run' });
const inDialog = (app: App, name: string) => app.page.getByRole('dialog').getByRole('button', { name, exact: true });

test('a call with variables is saved as a test, without its secrets, and runs from a repository', async ({ app }) => {
  const raw = testServer('raw', '--tools', '{{count}}');
  const page = await app.launchWith({ raw: { ...raw, env: { API_KEY: 'key-of-the-server' } } });
  await app.button('No environment').click();
  await app.checkView('environment-menu');
  await page.getByRole('menuitem', { name: 'Edit environments…' }).click();
  for (const [index, [name, value]] of Object.entries({
    count: '2',
    id: '9007199254740993',
    token: 'token-of-the-user',
  }).entries()) {
    if (index > 0) await app.button('Add variable').click();
    if (index > 0) await expect(page.getByLabel(`Name of variable ${index + 1}`)).toBeFocused();
    await page.getByLabel(`Name of variable ${index + 1}`).fill(name);
    await page.getByLabel(`Value of variable ${index + 1}`).fill(value);
  }
  await app.checkView('environments');
  await inDialog(app, 'Save').click();
  await page.getByRole('button', { name: /private file/ }).click();
  await expect(app.button('Environment: local')).toBeVisible();

  await app.connect('raw');
  await app.run('echo', { message: '{{nobody}}' });
  await expect(app.response).toContainText('{{nobody}} has no value');
  await app.run('mirror', { text: '{{{{id}}', number: '{{id}}' });
  await expect(app.response).toContainText(/"text": ?"\{\{id\}\}",\s*"number": ?9007199254740993/);
  await app.run('echo', { message: '#{{id}} {{token}}' });
  await expect(app.response).toContainText('#9007199254740993 token-of-the-user');
  await app.checkView('call');
  await app.button('Save as test').click();
  await expect(page.getByLabel('JSONPath of assertion 2')).toHaveValue('$.content');
  await app.checkView('save-as-test');
  await app.button('Remove assertion 3').click();
  await expect(page.getByLabel('JSONPath of assertion 2')).toBeFocused();
  await inDialog(app, 'Save').click();
  await expect(page.getByText('Saved to raw')).toBeVisible();

  const moved = join(app.home, 'repository/api.sonde.json');
  await app.answerFileDialogs(moved);
  await app.button('Collections').click();
  await app.button('More collection actions').click();
  await app.checkView('collection-menu');
  await page.getByRole('menuitem', { name: 'Move to…' }).click();
  await expect(page.getByText(/repository.api\.sonde\.json/)).toBeVisible();
  const text = readFileSync(moved, 'utf8');
  expect(text).toMatch(/"API_KEY": "\$\{secret:API_KEY\}"[^]*"message": "#\{\{id\}\} \{\{token\}\}"/);
  expect(text + readFileSync(join(app.env.SONDE_HOME, 'environments.json'), 'utf8')).not.toContain('-of-the-');
  await app.button('Run all').click();
  await expect(runResult(app)).toHaveText('1 passed, 0 failed');
  expect(await sonde(['run', moved], { env: app.env })).toMatchObject({ status: 0 });
  expect(await sonde(['call', 'echo', '--saved', 'raw', '--arg', 'message=hi'], { env: app.env })).toMatchObject({
    status: 0,
  });

  await app.command('Use no environment');
  await app.button('No environment').waitFor();
  await app.button('Run all').click();
  await expect(page.getByRole('alert')).toContainText('{{id}}, {{token}} have no value');
  await app.button('Servers').click();
  await expect(page.getByRole('alert')).toContainText('{{count}} has no value');
});

test('someone else’s collection runs nothing unasked, follows outside edits, and keeps its comments', async ({
  app,
}) => {
  const pids = join(app.home, 'pids');
  const source = (...flags: string[]) => `{
  // Shared by the team.
  "version": 1,
  "servers": { "raw": ${JSON.stringify(testServer('raw', '--pids', pids, ...flags))} },
  "environments": { "ci": { "word": "two" } },
  "requests": [
    { "name": "First", "tool": "echo", "arguments": { "message": "one" } }
  ]
}`;
  const path = app.write('team.json', source());
  const page = await app.launch();
  await app.button('Collections').click();
  await expect(page.getByText('No collections yet')).toBeVisible();
  await app.checkView('collections-empty');
  await app.command('New collection');
  await app.field('Name').fill('Scratch');
  await app.checkView('new-collection');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No requests yet')).toBeVisible();
  await app.checkView('collection-empty');
  await app.command('Close collection');
  await expect(page.getByText('No collections yet')).toBeVisible();
  await app.drop(path);
  await app.button('Run all').click();
  await inDialog(app, 'Cancel').click();
  expect(existsSync(pids)).toBe(false);
  await app.button('Run all').click();
  await app.button('Start and run').click();
  await expect(runResult(app)).toHaveText('1 passed, 0 failed');

  await app.command('Use ci');
  await app.button('Environment: ci').waitFor();
  await app.command('Show the request');
  await page.getByLabel('Arguments').fill('{"message": {{word}}}');
  await app.button('Save').click();
  await expect(page.getByRole('alert')).toContainText('is not JSON');
  await page.getByLabel('Arguments').fill('{"message": "{{word}}"}');
  await app.command('Add assertion');
  await expect(page.getByLabel('JSONPath of assertion 1')).toBeFocused();
  await page.getByLabel('Kind of assertion 1').selectOption('matches');
  await page.getByLabel('JSONPath of assertion 1').fill('$.content[0].text');
  await page.getByLabel('Value of assertion 1').fill(String.raw`\btwo$`);
  await app.button('Add capture').click();
  await page.getByLabel('Name of capture 1').fill('said');
  await page.getByLabel('JSONPath of capture 1').fill('$.content[0].text');
  await app.checkView('request-editor');
  await app.button('Run this request').click();
  await expect(
    page.getByRole('group', { name: 'Result of the request' }).getByRole('img', { name: 'passed' }),
  ).toHaveCount(2);
  expect(readFileSync(path, 'utf8')).toMatch(/Shared by the team[^]*"matches": "\\\\btwo\$"[^]*"said"/);

  writeFileSync(path, source().replace('"First"', '"First" "tool"'));
  await expect(page.getByText(/line 7, column \d+: a comma is missing/)).toBeVisible();
  await app.checkView('collection-unreadable');
  writeFileSync(path, source('--delay', '1').replace('First', 'Renamed').replace('echo', 'hang'));
  await expect(page.getByRole('option', { name: 'Renamed' })).toBeVisible();
  await app.button('Run all').click();
  await expect(page.getByRole('dialog')).toContainText('--delay 1');
  await app.button('Start and run').click();
  await expect(page.getByRole('progressbar', { name: 'Progress of the run' })).toBeVisible();
  await app.checkView('collection-running');
  await app.button('Stop').click();
  await expect(app.button('Run all')).toBeVisible();
});

test('prompts and resource reads are saved too, and can be reordered and deleted', async ({ app }) => {
  const page = await app.launchWith({ everything: npmServer('everything') });
  await app.connect('everything');
  for (const [tab, name] of [
    ['Prompts', 'A prompt'],
    ['Resources', 'A read'],
  ]) {
    await app.showTab(tab);
    await page.getByRole('tabpanel').getByRole('listbox').getByRole('option').first().click();
    await app.button('Save').click();
    await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill(name);
    await inDialog(app, 'Save').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await app.command('Go to collection everything');
  await app.button('Run all').click();
  await expect(runResult(app)).toHaveText('2 passed, 0 failed');
  const requests = page.getByRole('listbox', { name: 'Requests' }).getByRole('option');
  await app.command('Move request down');
  await expect(requests).toHaveText([/A read/, /A prompt/]);
  await app.command('Delete request');
  await inDialog(app, 'Delete').waitFor();
  await app.checkView('delete-request');
  await inDialog(app, 'Delete').click();
  await expect(requests).toHaveText([/A read/]);
});

test('a secret that a server handed out is not saved, whatever the argument is called', async ({ app }) => {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.run('reply', {
    line: '{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"access_token":"handed-out-value"}}',
  });
  await expect(app.traffic.getByText('reply', { exact: true })).toHaveCount(2);
  await app.openTool('echo');
  await app.field('message').fill('handed-out-value');
  await app.button('Save').click();
  await inDialog(app, 'Save').waitFor();
  await app.checkView('save-call');
  await inDialog(app, 'Save').click();
  await page.getByRole('button', { name: /private file/ }).click();
  await expect(page.getByText('Saved to raw')).toBeVisible();
  const path = join(app.env.SONDE_HOME, 'collections/raw.sonde.json');
  expect(readFileSync(path, 'utf8')).toContain('"message": "${secret:access_token}"');
  expect(await sonde(['run', path], { env: app.env })).toMatchObject({ status: 0 });
});
