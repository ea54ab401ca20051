import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { parse } from 'lossless-json';
import { jsonAt, jsonChildren, jsonObject } from '#shared/json-text.ts';
import { type App, expect, test } from './support/app.ts';
import { ROOT, testServer } from './support/servers.ts';

const casesText = readFileSync(`${ROOT}/e2e/fixtures/form-cases.json`, 'utf8');
const cases = jsonChildren(casesText).map(({ start, end }) => {
  const text = casesText.slice(start, end);
  return {
    ...JSON.parse(text),
    schemaText: jsonAt(text, ['inputSchema']),
    expected: jsonAt(text, ['expectArguments']),
  };
});

/** Connects to a server whose tools have these schemas, and answer with the request's bytes. */
async function serve(app: App, schemas: [name: string, schemaText: string][]) {
  const tools = schemas.map(([name, inputSchema]) => jsonObject({ name: JSON.stringify(name), inputSchema }));
  await app.launchWith({ forms: testServer('raw', '--tools-file', app.write('tools.json', `[${tools}]`)) });
  await app.connect('forms');
}

async function received(app: App) {
  const line = await app.response.getByRole('group', { name: 'Block 1' }).textContent();
  return jsonAt(line!, ['params', 'arguments'])!;
}

async function send(app: App) {
  await app.button('Run').click();
  return received(app);
}

function controls(app: App) {
  const startsWith = (name: string) => new RegExp(`^${name.replace(/[[\]]/g, '\\$&')} `);
  const within = (scope: Locator) => ({
    field: (name: string) => scope.getByLabel(startsWith(name)).first(),
    group: (name: string) => within(scope.getByRole('group', { name: startsWith(name) })),
    press: (name: string) => scope.getByRole('button', { name, exact: true }).click(),
    pickType: (name: string, label: string) => scope.getByLabel(`Type of ${name}`).selectOption({ label }),
    tick: (name: string) => scope.getByRole('checkbox', { name, exact: true }).check(),
    async fill(values: Record<string, string>) {
      for (const [name, value] of Object.entries(values)) await this.field(name).fill(value);
    },
  });
  return within(app.page.getByRole('tabpanel', { name: 'Form' }));
}

async function writeJson(app: App, text: string) {
  await app.showTab('JSON');
  await app.page.getByRole('textbox', { name: 'Arguments as JSON' }).focus();
  await app.page.keyboard.press('ControlOrMeta+a');
  await app.page.keyboard.press('Delete');
  await app.page.keyboard.insertText(text);
}

const USER_DOES: Record<string, (form: ReturnType<typeof controls>, app: App) => Promise<unknown>> = {
  'optional-untouched': (form) => form.fill({ harbour: 'Northquay' }),
  'optional-default-untouched': (form) => form.fill({ species: 'heron' }),
  'optional-containers-untouched': (form) => form.fill({ shelf: 'B4' }),
  async 'optional-typed-then-cleared'(form) {
    await form.fill({ recipe: 'dal', servings: '6', remark: 'mild' });
    await form.fill({ servings: '', remark: '' });
  },
  'pydantic-optional-typed': (form) => form.fill({ orchard: 'east slope', row: '14' }),
  async 'null-only-when-picked'(form) {
    for (const name of ['owner', 'deadline', 'deadline']) await form.press(`Set ${name} to null`);
    await form.fill({ ticket: 'T-88', deadline: 'friday' });
  },
  'required-string-blank': (form) => form.fill({ skip: '0' }),
  async 'required-boolean-untouched'(form) {
    await form.fill({ valve: 'V2' });
    await form.field('audit').check();
  },
  'required-default-prefilled': (form) => expect(form.field('copies')).toHaveValue('2'),
  async 'defs-nested-model'(form, app) {
    await form.group('parcel').fill({ grams: '750' });
    await form.group('to').fill({ town: 'Elmford' });
    await app.checkView('form-nested');
  },
  async 'zod-pointer-ref'(form) {
    await form.group('origin').fill({ x: '1', y: '2' });
    await form.group('target').fill({ x: '30', y: '40' });
    await form.fill({ speed: '9' });
  },
  async 'recursive-ref'(form) {
    await form.fill({ heading: 'Atlas' });
    await form.press('Add item to parts');
    await expect(form.group('parts[0]').field('heading')).toBeFocused();
    await form.group('parts[0]').fill({ heading: 'Rivers' });
  },
  async 'array-of-objects'(form) {
    for (const [index, halt] of ['Mill', 'Ford', 'Pier'].entries()) {
      await form.press('Add item to stops');
      await form.group(`stops[${index}]`).fill({ halt });
    }
    await form.group('stops[0]').fill({ minutes: '3' });
    await form.group('stops[2]').field('onRequest').check();
    await form.press('Remove stops[1]');
  },
  async 'nullable-ref-enum'(form) {
    await form.field('glaze').selectOption({ label: 'satin' });
    for (const label of ['gloss', 'not sent']) await form.field('lining').selectOption({ label });
  },
  async 'non-string-choices'(form) {
    await form.field('baud').selectOption({ label: '9600' });
    await form.field('revision').selectOption({ label: '2' });
    for (const label of ['Left', 'Right']) await form.tick(label);
  },
  async 'union-string-or-integer'(form) {
    const types = { firstSheet: 'string', lastSheet: 'integer', spareSheet: 'string' };
    for (const [name, type] of Object.entries(types)) await form.pickType(name, type);
    await form.fill({ firstSheet: 'Totals', lastSheet: '7', spareSheet: '2031' });
  },
  async 'root-oneof-switched'(form) {
    await form.pickType('arguments', 'disc');
    await form.fill({ radius: '5' });
    await form.pickType('arguments', 'strip');
    await form.fill({ length: '120' });
  },
  'big-integer': (form) => form.fill({ postId: '1844203977512345679' }),
  async 'decimal-typed-key-by-key'(form) {
    await form.field('setpoint').pressSequentially('48.0');
    await form.field('drift').pressSequentially('-3.07');
    await form.field('drift').blur();
  },
  'strings-that-look-like-values': (form) =>
    form.fill({
      locker: '00420',
      release: '3.10',
      answer: 'true',
      surname: 'null',
      snippet: '{"a":1}',
      serial: '12e4',
    }),
  async 'string-lines-and-spaces'(form) {
    await form.field('verse').pressSequentially('  low tide\ngrey sky\n');
    await form.fill({ separator: ' ', folder: 'D:\\new\\tables' });
  },
  async 'json-mode-fails-schema'(_, app) {
    await writeJson(app, '{"floor": "roof", "lift": null, "stray": 36028797018963971}');
    await expect(app.page.getByText('Fails the schema')).toContainText('badge');
    await app.checkView('form-json');
  },
};

test('every form case reaches the server as expected', async ({ app }) => {
  test.slow();
  await serve(
    app,
    cases.map(({ name, schemaText }) => [name, schemaText]),
  );
  for (const { name, expected } of cases) {
    await test.step(name, async () => {
      await app.openTool(name);
      await USER_DOES[name]!(controls(app), app);
      // Lossless, so `48.0` and `48` differ.
      expect(parse(await send(app))).toEqual(parse(expected));
    });
  }
});

const MIXED = JSON.stringify({
  type: 'object',
  properties: {
    note: { type: ['string', 'null'], description: 'Anything worth keeping' },
    depth: { type: 'number', minimum: 0, maximum: 200, default: 12 },
    tide: { enum: ['ebb', 'flood'] },
    tags: { type: 'array', items: { type: 'string' } },
    limits: { type: 'object', additionalProperties: { type: 'integer' } },
    at: { type: 'array', prefixItems: [{ type: 'number' }, { type: 'number' }], items: false },
    port: { enum: Array.from({ length: 10_000 }, (_, index) => `port-${index}`) },
  },
});

test('empty values, maps, tuples and long enums; a bad number sends nothing', async ({ app }) => {
  await serve(app, [['mixed', MIXED]]);
  await app.openTool('mixed');
  const form = controls(app);
  for (const name of ['Send note empty', 'Send tags empty', 'Add entry to limits', 'Add at']) await form.press(name);
  await app.page.getByLabel('Name of new entry').fill('__proto__');
  await form.fill(
    Object.fromEntries([
      ['__proto__', '007'],
      ['at[0]', '.5'],
      ['at[1]', '+3'],
      ['depth', '1,5'],
    ]),
  );
  await expect(form.field('at[0]')).toHaveValue('0.5');
  await form.field('port').click();
  await app.checkView('form-choices');
  await app.page.getByLabel('Filter choices').fill('port-9999');
  await app.page.keyboard.press('Enter');
  await app.button('Run').click();
  await expect(app.response).toContainText('depth is not a number');
  await expect(app.traffic).not.toContainText('tools/call');
  await app.checkView('form-mixed');
  await form.fill({ depth: '' });
  expect(parse(await send(app))).toMatchObject({ note: '', tags: [], port: 'port-9999' });
  expect((await received(app)).replace(/\s/g, '')).toContain('"limits":{"__proto__":7},"at":[0.5,3]');
});

test('JSON mode completes from the schema, stays in step, and sends nothing while broken', async ({ app }) => {
  await serve(app, [['mixed', MIXED]]);
  await app.openTool('mixed');
  const [form, { keyboard }] = [controls(app), app.page];
  await form.fill({ depth: '1.50' });
  await app.command('Edit the arguments as JSON');
  await expect(app.page.getByRole('tabpanel', { name: 'JSON' })).toContainText(/"depth":\s1\.50/);

  await writeJson(app, '');
  for (const [typed, offered] of [
    ['{"ti', '"tide"'],
    ['"fl', '"flood"'],
  ] as const) {
    await keyboard.type(typed);
    await expect(app.page.locator('.suggest-widget .focused')).toContainText(offered);
    await keyboard.press('Enter');
  }
  await keyboard.press('ControlOrMeta+Enter');
  expect(JSON.parse(await received(app))).toEqual({ tide: 'flood' });
  await app.showTab('Form');
  await expect(form.field('tide')).toHaveValue('"flood"');
  await expect(form.field('depth')).toHaveValue('');

  await writeJson(app, '{"tide": ebb}');
  await app.button('Run').click();
  await expect(app.response).toContainText('line 1, column 10');
  // The earlier request and its response.
  await expect(app.traffic.getByRole('row').filter({ hasText: 'tools/call' })).toHaveCount(2);
});

test('a hostile schema gives a working form, in which all stays text', async ({ app }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const schema = `{"type":"object","required":["self","loop"],"properties":{"self":{"$ref":"#"},
    "loop":{"$ref":"#/properties/loop"},"word":{"type":"string","pattern":"^(a+)+$","description":"${markup}"},
    "__proto__":{"type":"string"},"far":{"$ref":"other.json"}}}`;
  await serve(app, [['hostile', schema]]);
  await app.openTool('hostile');
  const word = `${'a'.repeat(50)}!`;
  await controls(app).fill(
    Object.fromEntries([
      ['word', word],
      ['__proto__', 'kept'],
    ]),
  );
  await expect(app.page.getByText(markup)).toBeVisible();
  expect((await send(app)).replace(/\s/g, '')).toBe(`{"loop":"","word":"${word}","__proto__":"kept"}`);
});
