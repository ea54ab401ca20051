import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactJson } from '#shared/schema/exact.ts';
import { serverSpec } from '#shared/server.ts';
import { Redactor } from '../secrets/redactor.ts';
import { catalogOf, identityOf, taking, tool } from './fixtures/catalogs.ts';
import { parseSnapshot, readSnapshot, snapshotText } from './snapshot.ts';

const SAMPLE = `${import.meta.dirname}/fixtures/snapshot-v1.json`;
const textOf = (lists, redactor = new Redactor()) => snapshotText(identityOf(), catalogOf(lists), redactor);

test('the stored sample opens, and is what is written today', () => {
  const ebb = '{"name":"ebb","inputSchema":{"type":"object","maximum":9007199254740993,"required":["b","a"]}}';
  expect(textOf({ tools: [tool(), ebb] })).toBe(readFileSync(SAMPLE, 'utf8'));
  expect(readSnapshot(SAMPLE).tools.map(({ name }) => name)).toEqual(['ebb', 'tide']);
});

test('the order of entries and of keys never shows, and every value comes back', () => {
  const reversed = (value) => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(reversed);
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, item]) => [key, reversed(item)])
        .toReversed(),
    );
  };
  fc.assert(
    fc.property(fc.array(fc.json(), { maxLength: 9 }), (texts) => {
      const tools = texts.map((text, index) => tool({ name: `t${index}`, extra: JSON.parse(text) }));
      const text = textOf({ tools });
      expect(textOf({ tools: reversed(tools).toReversed() })).toBe(text);
      expect(JSON.parse(exactJson(parseSnapshot(text).tools))).toEqual(tools);
    }),
  );
});

test('holds no secret of the server', () => {
  const redactor = Redactor.forServers([serverSpec({ name: 's', env: { API_KEY: 'sk-0123456789' } })]);
  const text = textOf({ tools: [taking({ auth: { default: 'sk-0123456789' } })] }, redactor);
  expect(text).toContain('"default": "${secret:API_KEY}"');
});

test('an incomplete list is refused, as its missing entries would read as removed', () => {
  const catalog = catalogOf({});
  catalog.tools.problem = { code: 'timeout', message: 'tools/list timed out.', fix: 'Wait.' };
  expect(() => snapshotText(identityOf(), catalog, new Redactor())).toThrow('No snapshot was made. tools/list');
});

test('hostile nesting is refused', () => {
  const deep = `{"name":"deep","x":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  expect(() => textOf({ tools: [deep] })).toThrow('deep nests more than 200 levels');
});

test.each([
  ['', 'is empty'],
  ['{"version":1,', 'line 1, column 14: the text ends too soon'],
  ['{"mcpServers":{}}', 'is not a snapshot'],
  ['{"version":1,"tools":[]}', '"resources" is missing'],
  ['{"version":2}', 'newer version'],
])('refuses %j', (text, cause) => {
  expect(() => parseSnapshot(text, 'old.json')).toThrow(cause);
});
