import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { serverSpec } from '#shared/server.ts';
import { setJson } from '../config/syntax/json-editor.ts';
import { Redactor } from '../secrets/redactor.ts';
import { SecretStore } from '../secrets/store.ts';
import { CollectionSecrets } from './collection-secrets.ts';
import { describeRun } from './consent.ts';
import { removeRequest, swapRequests } from './edit.ts';
import { changeCollection, createCollection, readCollection, withRequest } from './file.ts';
import { parseCollection } from './parse.ts';
import { setUpRun } from './run-setup.ts';
import { collectionSchema } from './schema.ts';
import { requestText } from './serialize.ts';

const sample = readFileSync(join(import.meta.dirname, 'fixtures/version-1.sonde.json'), 'utf8');
const parse = (text: string) => parseCollection(text, '/project/a.sonde.json');
const scratch = () => join(mkdtempSync(join(process.env.HOME, 'c-')), 'a.sonde.json');
const request = {
  name: 'a',
  server: 's',
  kind: 'tool' as const,
  target: 'a',
  argumentsText: undefined,
  expect: [],
  capture: [],
};

test('opens the version 1 sample with every number as written', () => {
  const { servers, variables, environments, requests } = parse(sample);
  expect(servers[0].env).toEqual({ API_KEY: '${secret:API_KEY}', PORT: '8080' });
  expect([variables.get('id'), environments.get('ci').get('id')]).toEqual(['9007199254740993', '1.0']);
  expect(requests[0].argumentsText).toBe('{"id":"{{id}}","price":1.0}');
  expect(requests[0].expect[2]).toEqual({
    check: 'equals',
    path: '$.structuredContent.id',
    valueText: '9007199254740993',
  });
  expect(requests[1]).toMatchObject({ name: 'book://{{id}}', kind: 'resource', server: 'library' });
});

test('the published schema is the one that Sonde checks with', async () => {
  const schema = z.toJSONSchema(collectionSchema);
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../schemas/collection.schema.json');
  const validate = new Ajv2020({ strict: false }).compile(schema);
  expect(validate(JSON.parse(sample))).toBe(true);
  expect(validate({ version: 1, requests: [{ tool: 'a', prompt: 'b' }] })).toBe(false);
  expect(validate({ version: 1, requests: [{ tool: 'a', expect: [{ path: '$' }] }] })).toBe(false);
});

test('a byte order mark, CRLF, comments and trailing commas change nothing', () => {
  const path = scratch();
  writeFileSync(path, `\uFEFF// ours\r\n${sample.replace('1.0 },', '1.0, /* é */ },').replaceAll('\n', '\r\n')}`);
  expect(readCollection(path).collection.requests).toEqual(parse(sample).requests);
});

test.each([
  ['', /is empty/],
  ['{"mcpServers":{}}', /not a collection/],
  [sample.replace('"version": 1', '"version": 2'), /newer version/],
  [sample.replace('"Library",', '"Library"'), /line 4, column 3: a comma is missing/],
  [sample.replace('"expect"', '"expect": ["error"], "expect"'), /has requests\[0\].expect twice/],
  [sample.replace('"{{id}}"', '{{id}}'), /a variable stands outside quotes/],
  [
    sample.replace('"command"', '"options": {"remote": {"clientId": 7}}, "command"'),
    /remote.clientId: .*expected string/,
  ],
  [sample.replace('"expect"', '"expects"'), /requests\[0\]: Unrecognized key: "expects"/],
  [sample.replace('"equals"', '"equal"'), /requests\[0\].expect\[2\]: must be "success"/],
  [sample.replace(', "equals": 9007199254740993', ''), /requests\[0\].expect\[2\]: must be/],
  [sample.replace('$.structuredContent.id', 'id'), /expect\[2\].path: is not a JSONPath/],
  [sample.replace('^Maps', '('), /matches: is not a regular expression/],
  [sample.replace('"tool"', '"prompt": "p", "tool"'), /exactly one of "tool"/],
])('says what is wrong with a file (%#)', (text, reason) => expect(() => parse(text)).toThrow(reason));

test('an edit keeps comments, tabs and line ends, and touches only its own lines', () => {
  const text = '{\r\n\t"version": 1,\r\n\t"requests": [\r\n\t\t{ "tool": "a" } // first\r\n\t]\r\n}\r\n';
  const added = setJson(text, ['requests', 1], '{"tool":"b"}');
  expect(added).toBe(text.replace(' // first', ', // first\r\n\t\t{\r\n\t\t\t"tool": "b"\r\n\t\t}'));
  expect(removeRequest(added, 1)).toBe(text);
});

test('any run of edits gives the requests that a list would hold', () => {
  const layouts = [
    '{"version":1,"requests":[]}',
    '{"version":1,"requests":[ // none\n],}',
    '{"version":1,"requests":[{"name":"a","server":"s","tool":"a"} /* , */ ,]}',
  ];
  const edit = fc.tuple(
    fc.constantFrom('set', 'remove', 'swap'),
    fc.nat(3),
    fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 })),
  );
  fc.assert(
    fc.property(fc.constantFrom(...layouts), fc.array(edit), (layout, edits) => {
      let text = layout;
      const model = parse(text).requests;
      for (const [action, index, value] of edits) {
        const next = { ...request, argumentsText: JSON.stringify(value) };
        if (action === 'set')
          [text, model[Math.min(index, model.length)]] = [setJson(text, ['requests', index], requestText(next)), next];
        if (action === 'remove') [text] = [removeRequest(text, index), model.splice(index, 1)];
        if (action === 'swap')
          [text] = [swapRequests(text, index), model.splice(index, 2, ...model.slice(index, index + 2).toReversed())];
      }
      expect(parse(text).requests).toEqual(model);
    }),
  );
});

test('no secret is written, and paths near the file become relative', async () => {
  const path = scratch();
  const secrets = await CollectionSecrets.open(path, '', new SecretStore());
  const spec = serverSpec({
    name: 's',
    command: 'node',
    args: [join(path, '../server.js'), '--token', 'tok-12345678'],
    env: { API_KEY: 'key-12345678', MODE: 'test' },
    cwd: join(path, '../..'),
    options: { revision: '2025-06-18', roots: ['/srv'], client: { without: ['tasks'] } },
  });
  const argumentsText = '{"note":"key-12345678","password":"pass-12345678","old":{"password":"past-12345678"}}';
  const { text, collection } = createCollection(
    path,
    { name: 'A', servers: [spec], requests: [{ ...request, argumentsText }] },
    secrets,
  );
  expect(text).not.toContain('12345678');
  expect(collection.servers[0]).toMatchObject({
    args: ['${workspaceFolder}/server.js', '--token', '${secret:token}'],
    env: { API_KEY: '${secret:API_KEY}', MODE: 'test' },
    cwd: '..',
    options: { revision: '2025-06-18', roots: ['/srv'], client: { without: ['tasks'] } },
  });
  await secrets.keep();
  const reopened = await CollectionSecrets.open(path, text, new SecretStore());
  expect(['API_KEY', 'password', 'password_2'].map((name) => reopened.get(name))).toEqual([
    'key-12345678',
    'pass-12345678',
    'past-12345678',
  ]);
  const add = (server) =>
    changeCollection(path, (file) => withRequest(file, Infinity, request, secrets, server)).collection;
  expect(add(spec).servers).toHaveLength(1);
  expect(add({ ...spec, command: 'deno' }).requests.map(({ server }) => server)).toEqual(['s', 's', 's-2']);
});

test('a saved entry resolves as it did in its client, and the consent names all that it reads', async () => {
  const path = scratch();
  const store = new SecretStore();
  writeFileSync(`${path}.key`, 'from-file\n');
  const origin = { file: path, client: 'opencode', projectDir: null, path: [] };
  const spec = serverSpec({ name: 's', command: 'x', args: [`{file:${path}.key}`, '{env:HOME}'], origin });
  const file = createCollection(
    path,
    { name: 'A', servers: [spec], requests: [request] },
    await CollectionSecrets.open(path, '', store),
  );
  const setup = await setUpRun(file, { store, redactor: new Redactor() });
  expect((await setup.server('s')).args).toEqual(['from-file', process.env.HOME]);
  const byHand = parse(file.text.replace('${env:HOME}', '{env:HOME}'));
  expect((await describeRun(byHand, setup)).reads).toEqual([expect.stringMatching(/^\$\{file:.*key\}$/), '{env:HOME}']);
});

test('an outdated or invalid edit leaves the file as it was', async () => {
  const path = scratch();
  const secrets = await CollectionSecrets.open(path, '', new SecretStore());
  writeFileSync(path, sample);
  expect(() => changeCollection(path, ({ text }) => removeRequest(text, 0), 'old')).toThrow(/changed outside/);
  const injected = { ...request, argumentsText: '{},"tool":"other"' };
  expect(() => changeCollection(path, (file) => withRequest(file, 0, injected, secrets))).toThrow(/not JSON/);
  expect(readFileSync(path, 'utf8')).toBe(sample);
});

test('a secret moves with its collection while the keychain is locked', async () => {
  const keychain = { encrypt: async (text) => btoa(text), decrypt: async (sealed) => atob(sealed) };
  const unlocked = new SecretStore({ keychain, place: async () => 'keychain' });
  const secrets = await CollectionSecrets.open('/old.sonde.json', '', unlocked);
  secrets.add('PIN', 'planted-value');
  const text = secrets.hide('planted-value');
  await secrets.keep();
  (await CollectionSecrets.open('/old.sonde.json', text, new SecretStore())).copyTo('/new.sonde.json');
  expect((await CollectionSecrets.open('/new.sonde.json', text, unlocked)).get('PIN')).toBe('planted-value');
});
