import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type App, expect, test } from './support/app.ts';
import { HARBOUR_WAYS } from './support/harbour.ts';
import {
  argument,
  catchOpenedUrls,
  choose,
  dialogOf,
  expectInTraffic,
  press,
  trafficRows,
} from './support/protocol.ts';
import { startHttpServer, testServer } from './support/servers.ts';

test.use({ actionTimeout: 20_000 });
let http;
test.beforeAll(async () => void (http = await startHttpServer('harbour', '--http')));
test.afterAll(() => http.stop());

type Look = (name: string) => Promise<void>;

async function resources(app: App, look: Look) {
  await app.showTab('Resources');
  await choose(app, 'resources', 'harbour://manifest');
  await expect(app.response).toContainText('9007199254740993');
  await choose(app, 'resources', 'harbour://seal.bin');
  const file = join(app.home, 'seal.bin');
  await app.answerFileDialogs(file);
  await app.response.getByRole('button', { name: 'Download block 1' }).click();
  await expect(() => expect([...readFileSync(file)]).toEqual([0, 1, 254, 255])).toPass();

  await choose(app, 'resources', 'harbour://ports/{port}');
  await argument(app, 'port').fill('C');
  await app.page.getByRole('option', { name: 'Cádiz' }).click();
  await expect(app.field('URI')).toHaveValue('harbour://ports/C%C3%A1diz');
  await app.button('Run').click();
  await expect(app.response).toContainText('Port of Cádiz');
  await look('resources');

  await choose(app, 'resources', 'harbour://tide');
  await expect(app.response).toContainText('Tide number');
  const tide = Number(/Tide number (\d+)/.exec(await app.response.innerText())[1]);
  await app.button('Subscribe').click();
  await expect(app.button('Unsubscribe')).toBeVisible();
  await app.showTab('Tools');
  await app.run('turn_tide');
  await expect(app.response).toContainText('turned');
  await app.showTab('Resources');
  await expect(app.response).toContainText(`Tide number ${tide + 1}`);
  await app.button('Unsubscribe').click();
  await expect(app.button('Subscribe')).toBeVisible();

  // The turn also changed two lists.
  await choose(app, 'resources', `harbour://turns/${tide + 1}`);
  await app.showTab('Prompts');
  await choose(app, 'prompts', `turn-${tide + 1}`);
}

async function prompts(app: App, look: Look) {
  await app.showTab('Prompts');
  await choose(app, 'prompts', 'passage');
  await argument(app, 'port').fill('B');
  await expect(app.page.getByRole('listbox', { name: 'Suggestions for port' }).getByRole('option')).toHaveText([
    'Bergen',
    'Bremen',
  ]);
  for (const key of ['ArrowUp', 'Enter', 'ControlOrMeta+Enter']) await app.page.keyboard.press(key);
  await expect(app.response).toContainText('Plan a passage to Bremen. Note: none');
  await expect(app.response).toContainText(/assistant.*Leave on the ebb/s);
  await look('prompts');
}

async function questions(app: App, look: Look) {
  const opened = await catchOpenedUrls(app);
  await app.showTab('Tools');
  await app.run('book');
  await app.field('vessel').fill('Fram');
  await press(app, 'Close');
  await app.button('Answer 1 waiting request').click();
  await expect(app.field('vessel')).toHaveValue('Fram');
  await look('elicitation');
  await press(app, 'Accept');
  await expect(app.response).toContainText(/"accept".*"vessel":"Fram".*"nights":2/s);

  await app.run('pay');
  await expect(dialogOf(app)).toContainText('https://pay.example.com/dues?id=7');
  await look('elicitation-url');
  expect(await opened()).toEqual([]);
  await press(app, 'Open in browser');
  await expect.poll(opened).toEqual(['https://pay.example.com/dues?id=7']);
  await press(app, 'Decline');
  await expect(app.response).toContainText('"decline"');

  await app.run('summarise');
  await expect(dialogOf(app)).toContainText('Summarise the logbook.');
  await app.field('Reply').fill('Calm seas.');
  await look('sampling');
  for (const tab of ['JSON', 'Request']) {
    await dialogOf(app).getByRole('tab', { name: tab }).click();
    await look(`sampling-${tab.toLowerCase()}`);
  }
  await dialogOf(app).getByRole('tab').first().click();
  await app.field('Reply').press('ControlOrMeta+Enter');
  await expect(app.response).toContainText('Calm seas.');

  await app.showTab('Settings');
  await app.field('Root folders').fill(app.home);
  await look('client-settings');
  await app.button('Save').click();
  await expect(app.button('Save')).toBeDisabled();
  await app.showTab('Tools');
  await app.run('folders');
  await expect(app.response).toContainText(pathToFileURL(app.home).href);
  await expect(app.page.getByText('restart to apply')).toHaveCount(0);
}

async function loggingAndConsole(app: App, era: string, look: Look) {
  await app.showTab('Console');
  await app.button('Ping').click();
  await expect(
    app.page.getByText(`The server answered ${era === 'modern' ? 'server/discover' : 'ping'} in`),
  ).toBeVisible();
  const level = app.page.getByRole('combobox', { name: 'Log level' });
  await level.selectOption('warning');
  await expect(level).toHaveValue('warning');
  await app.showTab('Tools');
  await app.run('log');
  await expect(app.response).toContainText('logged');
  await expect(await trafficRows(app, 'method:notifications/message')).toHaveText([/anchor dragging/]);

  await (await trafficRows(app, 'method:prompts/get')).filter({ hasText: '→' }).first().click();
  await app.button('Edit and send again').click();
  await expect(argument(app, 'Method')).toHaveValue('prompts/get');
  await app.page.getByRole('textbox', { name: 'Params' }).focus();
  await app.page.keyboard.press('ControlOrMeta+a');
  await app.page.keyboard.press('Delete');
  await app.page.keyboard.insertText('{"name":"passage","arguments":{"port":"Oslo"}}');
  await app.button('Run').click();
  await expect(app.response).toContainText('Plan a passage to Oslo');
  await look('console');
  await argument(app, 'Method').fill('harbour/unknown');
  await app.button('Run').click();
  await expect(app.response).toContainText('-32601');
}

async function tasks(app: App, look: Look) {
  await app.showTab('Tools');
  await app.run('dredge', { end: 'never' });
  await expect(app.response).toContainText('Task working · Dredging the channel');
  await look('task');
  await app.response.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.response).toContainText('Cancelled');
  await expectInTraffic(app, 'method:tasks/cancel', 'ok');
  await app.run('dredge', { end: 'ask' });
  await app.field('vessel').fill('Gjøa');
  await press(app, 'Accept');
  await expect(app.response).toContainText(/DREDGED.*Gjøa/);
}

for (const [index, { name, era, path, revision }] of HARBOUR_WAYS.entries()) {
  test(`resources, prompts, questions, logs, the console and tasks over ${name}`, async ({ app }) => {
    test.slow();
    const look: Look = async (view) => void (index === 0 && (await app.checkView(view)));
    await app.launchWith({ harbour: path ? { url: http.url + path } : testServer('harbour') });
    if (revision) {
      await app.showTab('Settings');
      await app.page.getByRole('combobox', { name: 'Protocol revision' }).selectOption(revision);
      await app.button('Save').click();
    }
    await app.connect('harbour');
    await resources(app, look);
    await prompts(app, look);
    await questions(app, look);
    await loggingAndConsole(app, era, look);
    if (era === 'modern') await tasks(app, look);
  });
}

test('lists are read to their last page, and a typed URI outlasts a restart', async ({ app }) => {
  await app.launchWith({ harbour: testServer('harbour', '--many', '250') });
  await app.connect('harbour');
  await expect(app.page.getByRole('tab', { name: 'Prompts 250' })).toBeVisible();
  await app.page.getByRole('tab', { name: 'Resources 500' }).click();
  await choose(app, 'resources', 'harbour://ports/berth-249');
  await expect(app.response).toContainText('Port of berth-249');
  await app.field('URI').fill('harbour://typed');
  await app.restart();
  await expect(app.field('URI')).toHaveValue('harbour://typed');
  await app.button('Go back to the listed URI').click();
  await expect(app.field('URI')).toHaveValue('harbour://ports/berth-249');
});

test('a task of 2025-11-25 is started by choice, watched, cancelled and fetched over each transport', async ({
  app,
}) => {
  const survey = await startHttpServer('harbour', '--http', '--survey');
  const servers = {
    piped: testServer('harbour', '--survey'),
    streamed: { url: `${survey.url}/legacy` },
    older: { url: `${survey.url}/sse` },
  };
  await app.launchWith(servers);
  for (const name of Object.keys(servers)) {
    await app.connect(name);
    await app.openTool('survey');
    for (const end of ['completed', 'failed', 'never']) {
      await app.field('end').fill(end);
      await app.button('As a task').click();
      await expect(app.response).toContainText(end === 'never' ? 'Task working · Sounding the bar' : `SURVEY:${end}`);
    }
    await app.response.getByRole('button', { name: 'Cancel' }).click();
    await expectInTraffic(app, 'method:tasks/cancel', 'ok');
  }
  survey.stop();
});
