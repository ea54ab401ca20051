// Every tool, resource and prompt of the reference server. Its gzip tool gets a data: URI, so nothing is fetched.
import { type App, expect, test } from './support/app.ts';
import { argument, catchOpenedUrls, choose, dialogOf, expectInTraffic, press } from './support/protocol.ts';
import { npmServer } from './support/servers.ts';

test.use({ actionTimeout: 20_000 });

const pick = (app: App, name: string, index = 1) =>
  app.page.getByRole('combobox', { name: new RegExp(`^${name}\\b`) }).selectOption({ index });

async function reply(app: App) {
  await app.field('Reply').fill('Said by hand');
  await press(app, 'Send');
}

async function giveName(app: App) {
  await dialogOf(app)
    .getByRole('textbox', { name: /^name\b/ })
    .fill('Ada');
  await press(app, 'Accept');
}

interface Step {
  fields?: Record<string, string>;
  before?: (app: App) => Promise<unknown>;
  after?: (app: App) => Promise<unknown>;
  shows: string | RegExp;
}

const TOOLS: Record<string, Step> = {
  echo: { fields: { message: 'ahoy' }, shows: 'Echo: ahoy' },
  'get-annotated-message': { before: (app) => pick(app, 'messageType', 2), shows: 'completed successfully' },
  'get-env': { shows: 'PATH' },
  'get-resource-links': { shows: 'demo://resource/dynamic' },
  'get-resource-reference': { shows: 'Resource 1' },
  'get-roots-list': { shows: 'no roots are currently configured' },
  'get-structured-content': { before: (app) => pick(app, 'location'), shows: 'humidity' },
  'get-sum': { fields: { a: '2', b: '3' }, shows: 'is 5' },
  'get-tiny-image': { after: (app) => expect(app.response.getByRole('img')).toBeVisible(), shows: 'image/png' },
  'gzip-file-as-resource': { fields: { data: 'data:text/plain,ahoy' }, shows: 'README.md.gz' },
  'simulate-research-query': {
    fields: { topic: 'python' },
    before: (app) => app.page.getByRole('checkbox', { name: /^ambiguous/ }).check(),
    async after(app) {
      await expect(app.response).toContainText('Task working');
      await pick(app, 'interpretation', 2);
      await press(app, 'Accept');
    },
    shows: 'Research Report: python (snake)',
  },
  'toggle-simulated-logging': {
    after: (app) => expectInTraffic(app, 'method:notifications/message', 'level'),
    shows: 'Started simulated',
  },
  'toggle-subscriber-updates': { shows: 'Started simulated' },
  'trigger-elicitation-request': { after: giveName, shows: 'Name: Ada' },
  'trigger-elicitation-request-async': { after: giveName, shows: /COMPLETED.*Ada/s },
  'trigger-long-running-operation': { fields: { duration: '0.2', steps: '2' }, shows: 'operation completed' },
  'trigger-sampling-request': { fields: { prompt: 'hi' }, after: reply, shows: 'Said by hand' },
  'trigger-sampling-request-async': { fields: { prompt: 'hi' }, after: reply, shows: /COMPLETED.*Said by hand/s },
  'trigger-url-elicitation': {
    fields: { url: 'https://consent.example.com/' },
    // First an error that names a page to visit, and then, as the call is repeated, a request.
    before: (app) => app.page.getByRole('checkbox', { name: /^errorPath/ }).check(),
    async after(app) {
      for (const text of ['prerequisite', 'consent.example.com']) {
        await expect(dialogOf(app)).toContainText(text);
        await press(app, 'Accept');
      }
    },
    shows: 'User completed the URL elicitation',
  },
};

const PROMPTS: Record<string, [Record<string, string>, string]> = {
  'simple-prompt': [{}, 'simple prompt'],
  'args-prompt': [{ city: 'Oslo' }, 'Oslo'],
  'completable-prompt': [{ department: 'Sales', name: 'Eve' }, 'promote Eve'],
  'resource-prompt': [{ resourceType: 'Text', resourceId: '2' }, 'Resource 2'],
};

const tab = (app: App, title: string) => app.page.getByRole('tab', { name: new RegExp(`^${title}`) });

test('every tool of server-everything works', async ({ app }) => {
  test.slow();
  await app.launchWith({ everything: npmServer('everything') });
  const opened = await catchOpenedUrls(app);
  await app.connect('everything');
  await expect(tab(app, 'Tools')).toHaveText(`Tools ${Object.keys(TOOLS).length}`);
  for (const [name, { fields = {}, before, after, shows }] of Object.entries(TOOLS)) {
    await app.openTool(name);
    for (const [field, value] of Object.entries(fields)) await app.field(field).fill(value);
    await before?.(app);
    await app.button('Run').click();
    await after?.(app);
    await expect(app.response, name).toContainText(shows);
    await expect(app.response.getByText('OK', { exact: true }), name).toBeVisible();
  }
  expect(await opened()).toEqual([]);
});

test('every resource and prompt of server-everything works, and all tabs fit at 1280 px', async ({ app }) => {
  test.slow();
  const page = await app.launchWith({ everything: npmServer('everything') });
  await app.connect('everything');
  await app.showTab('Resources');
  await expect(tab(app, 'Resources')).toHaveText('Resources 9');
  const list = page.getByRole('listbox', { name: 'List of resources' });
  await list.getByRole('option').first().click();
  for (let index = 0; index < 9; index++, await list.press('ArrowDown')) {
    if (index >= 7) {
      await argument(app, 'resourceId').fill('3');
      await app.button('Run').click();
    }
    await expect(app.response).toContainText(await app.field('URI').inputValue());
    await expect(app.response.getByText('OK', { exact: true })).toBeVisible();
  }

  await app.showTab('Prompts');
  await expect(tab(app, 'Prompts')).toHaveText(`Prompts ${Object.keys(PROMPTS).length}`);
  for (const [name, [values, shows]] of Object.entries(PROMPTS)) {
    await choose(app, 'prompts', name);
    for (const [field, value] of Object.entries(values)) await argument(app, field).fill(value);
    await app.button('Run').click();
    await expect(app.response).toContainText(shows);
  }
  // What it suggests for one argument depends on the other.
  await choose(app, 'prompts', 'completable-prompt');
  await argument(app, 'name').fill('');
  await expect(page.getByRole('listbox', { name: 'Suggestions for name' }).getByRole('option')).toHaveText([
    'David',
    'Eve',
    'Frank',
  ]);
  await app.checkView('completion');

  await page.setViewportSize({ width: 1280, height: 720 });
  await expect(tab(app, 'Settings')).toBeInViewport({ ratio: 1 });
  await expect(tab(app, 'Tools')).toBeInViewport({ ratio: 1 });
});

test('a poorer client gets fewer tools, under the name and revision chosen', async ({ app }) => {
  const page = await app.launchWith({ everything: npmServer('everything') });
  await app.showTab('Settings');
  await page.getByRole('combobox', { name: 'Protocol revision' }).selectOption('2024-11-05');
  await app.field('Client name').fill('old-client');
  await page.getByRole('checkbox', { name: 'Sampling' }).uncheck();
  await expect(page.getByRole('checkbox', { name: 'Elicitation by form' })).toBeDisabled();
  await app.button('Save').click();
  await app.connect('everything');
  await expectInTraffic(app, 'old-client 2024-11-05', 'initialize');
  await app.showTab('Tools');
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('roots');
  await expect(page.getByRole('option', { name: 'get-roots-list' })).toBeVisible();
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('trigger-');
  await expect(page.getByRole('listbox', { name: 'List of tools' }).getByRole('option')).toHaveText([/long-running/]);
});
