import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expandText } from '#shared/collections/variables.ts';
import { serverSpec } from '#shared/server.ts';
import { parsePasted } from '../config/paste.ts';
import { dataPath } from '../paths.ts';
import { Redactor } from '../secrets/redactor.ts';
import { consentToken } from './consent.ts';
import { Environments, expandServer } from './environments.ts';
import { Library } from './library.ts';
import { parseCollection } from './parse.ts';

const environments = new Environments();
const scope = () => environments.activeScope(new Redactor());

test('opens the version 1 samples', async () => {
  cpSync(join(import.meta.dirname, 'fixtures/home'), dataPath(), { recursive: true });
  expect(await environments.variables('local', new Redactor())).toEqual(new Map([['id', '9007199254740993']]));
  expect(new Library().consentOf('/projects/library/api.sonde.json')).toBe('5d41402a');
});

test('a secret is kept apart, survives a save that does not retype it, and goes with its variable', async () => {
  const variables = [
    { name: 'API_KEY', valueText: '"named-as-one"' },
    { name: 'base', valueText: '"https://ada:in-a-url@example.com"' },
  ];
  await environments.save({ active: 'a', environments: [{ name: 'a', variables }] });
  await environments.save(environments.list());
  expect(readFileSync(dataPath('environments.json'), 'utf8')).not.toMatch(/named-as-one|in-a-url/);
  const spec = serverSpec({
    name: 's',
    url: '{{base}}/mcp',
    headers: { Authorization: 'Bearer {{API_KEY}}', Other: '${{ secrets.X }}' },
  });
  expect(expandServer(spec, await scope())).toMatchObject({
    url: 'https://ada:in-a-url@example.com/mcp',
    headers: { Authorization: 'Bearer named-as-one', Other: '${{ secrets.X }}' },
  });
  await environments.save({ active: null, environments: [] });
  expect(readFileSync(dataPath('secrets.json'), 'utf8')).not.toContain('named-as-one');
});

test('with none chosen, only the names of some environment are variables', async () => {
  await environments.save({
    active: null,
    environments: [{ name: 'a', variables: [{ name: 'host', valueText: '1' }] }],
  });
  const none = await scope();
  expect(expandText('Dear {{name}}', none)).toBe('Dear {{name}}');
  expect(() => expandText('{{host}}', none)).toThrow('{{host}} has no value');
});

test.each(['{{base}}/mcp', 'http://localhost:{{port}}/mcp', 'https://{{host}}'])(
  '%s can be pasted as a server',
  async (url) => {
    expect((await parsePasted(url)).servers).toMatchObject([{ url, transport: 'http' }]);
  },
);

test('consent lapses when a collection would start or read something else', () => {
  const base =
    '{"version":1,"servers":{"s":{"command":"{{run}}"}},"variables":{"run":"node"},"requests":[{"tool":"a","arguments":{"x":"1"}}]}';
  const lapses = (from: string, to: string) =>
    consentToken(parseCollection(base.replace(from, to), '/a')) !== consentToken(parseCollection(base, '/a'));
  expect(lapses('"1"', '"2"')).toBe(false);
  for (const [from, to] of [
    ['node', 'other'],
    ['"command"', '"cwd":"x","command"'],
    ['"1"', '"${secret:KEY}"'],
    ['"1"', '"{{token}}"'],
    ['"tool"', '"server":"mine","tool"'],
  ])
    expect([to, lapses(from, to)]).toEqual([to, true]);
});
