import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exactJson, parseExact } from './exact.ts';
import { propertiesOf, resolveSchema, unionBranches } from './resolve.ts';
import { typeLabel } from './type-label.ts';

test.each([
  ['a pointer', '#/$defs/a~1b%20c', { $defs: { 'a/b c': { type: 'string' } } }],
  ['an anchor', '#here', { $defs: { a: { $anchor: 'here', type: 'string' } } }],
  ['a draft-07 anchor', '#here', { definitions: { a: { $id: '#here', type: 'string' } } }],
  ['an $id', 'b.json', { $id: 'https://example.com/a.json', $defs: { b: { $id: 'b.json', type: 'string' } } }],
  [
    'a nested resource',
    'urn:b',
    { $defs: { b: { $id: 'urn:b', $ref: '#/$defs/c', $defs: { c: { type: 'string' } } } } },
  ],
])('follows %s', (_, $ref, rest) => {
  const root = { ...rest, properties: { field: { $ref } } };
  expect(resolveSchema(root.properties.field, root).type).toBe('string');
});

test.each(['#/$defs/gone', '#/__proto__', 'https://example.com/other.json'])('keeps the dangling %s', ($ref) => {
  expect(resolveSchema({ $ref }, {})).toEqual({ $ref });
});

test('merges allOf, and the nearest description wins', () => {
  const root = {
    description: 'outer',
    allOf: [
      { description: 'inner', properties: { size: { type: 'number', minimum: 1 } }, required: ['size'] },
      { properties: { size: { type: 'integer', minimum: 5 }, name: {} } },
    ],
  };
  const resolved = resolveSchema(root, root);
  const [size, name] = propertiesOf(resolved);
  expect([resolved.description, size.required, name.required]).toEqual(['outer', true, false]);
  expect(resolveSchema(size.schema, root)).toEqual({ type: 'integer', minimum: 5 });
});

test('each branch carries what stood beside the union', () => {
  const root = { type: 'object', properties: { id: {} }, oneOf: [{ required: ['id'] }, { properties: { url: {} } }] };
  const names = unionBranches(root, root).map((branch) => propertiesOf(branch).map(({ name }) => name));
  expect(names).toEqual([['id'], ['id', 'url']]);
});

test.each([
  [{ type: ['string', 'null'] }, 'string or null'],
  [{ type: 'string', nullable: true }, 'string or null'],
  [{ anyOf: [{ enum: ['a'] }, { type: 'null' }] }, 'enum or null'],
  [{ type: 'array', items: { type: ['string', 'integer'] } }, '(string or integer)[]'],
  [{ prefixItems: [{}] }, 'tuple'],
  [{ type: 'array', items: { $ref: '#' } }, 'array[][]'],
  [{ anyOf: [{ $ref: '#' }, { type: 'boolean' }] }, 'boolean'],
  [{ allOf: [{ $ref: '#' }] }, 'any'],
])('labels %j as %s', (root, label) => {
  expect(typeLabel(root, root)).toBe(label);
});

test.each(['allOf', 'anyOf'])('an %s that doubles at each of 100 levels ends', (keyword) => {
  const next = (level) => ({ $ref: `#/$defs/${level + 1}` });
  const levels = Array.from({ length: 100 }, (_, level) => ({ [keyword]: [next(level), next(level)] }));
  const root = { $ref: '#/$defs/0', $defs: { ...levels } };
  expect(typeLabel(root, root)).toBe('any');
});

test('numbers keep their spelling', () => {
  const text = '{"enum":[9007199254740993,1.0,-0,1e3,7,"1.0 \\" 2.0"]}';
  expect(exactJson(parseExact(text))).toBe(text);
  fc.assert(fc.property(fc.json(), (json) => exactJson(parseExact(json)) === JSON.stringify(JSON.parse(json))));
});
