import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argumentsOf, draftFromJson, jsonOf } from './arguments.ts';
import { completionsAt } from './completion.ts';
import { itemDrafts, objectDraft, valueDraft } from './draft.ts';
import { formOf } from './field.ts';
import { jsonNumber } from './number-text.ts';
import { pickVariant, stateOf } from './state.ts';

const object = (properties, required = []) => JSON.stringify({ type: 'object', properties, required });
const members = (drafts) => ({
  kind: 'object',
  members: Object.entries(drafts).map(([name, draft]) => ({ name, draft })),
});
const send = (schemaText, drafts = {}) => argumentsOf(schemaText, { form: members(drafts) });
const number = (text) => ({ kind: 'number', text });

test.each([
  ['007', '7'],
  ['.5', '0.5'],
  ['+3', '3'],
  ['-00.50', '-0.50'],
  ['5.', '5'],
  [' 1E+400 ', '1E+400'],
  ...['', '-', '.', '1,5', '1 2', '0x10', '1e', 'NaN', 'Infinity'].map((text) => [text, undefined]),
])('the number text %j is sent as %j', (typed, sent) => {
  expect(jsonNumber(typed)).toBe(sent);
});

test('a respelled number is JSON with the same value', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[+-]?\d{0,5}\.?\d{1,5}(e[+-]?\d)?$/), (text) => {
      expect(JSON.parse(jsonNumber(text))).toBe(Number(text));
    }),
  );
});

test('defaults and constants keep their spelling', () => {
  const schema =
    '{"required":["a","b"],"properties":{"a":{"type":"number","default":1.0},"b":{"const":9007199254740993}}}';
  expect(send(schema)).toEqual({ text: '{"a":1.0,"b":9007199254740993}' });
});

test('a fault is named by its path, and stays a fault in JSON mode', () => {
  const schema = object({ sizes: { type: 'array', items: { type: 'number' } } });
  const form = members({ sizes: { kind: 'array', items: [number('1'), number('1 2')] } });
  expect(argumentsOf(schema, { form })).toEqual({ error: expect.stringContaining('sizes[1] is not a number') });
  expect(argumentsOf(schema, { json: jsonOf(schema, { form }) })).toHaveProperty('error');
  expect(send(schema, { sizes: { kind: 'array', items: [null] } })).toEqual({
    error: expect.stringContaining('sizes[0] has no value'),
  });
});

test('an optional object is sent empty only on purpose', () => {
  const schema = object({ extras: { type: 'object', properties: { note: { type: 'string' } } } });
  expect(send(schema, { extras: members({}) })).toEqual({ text: '{}' });
  expect(send(schema, { extras: valueDraft('{}') })).toEqual({ text: '{"extras":{}}' });
});

test('a draft outlives a change of schema', () => {
  const drafts = { depth: number('1.50'), gone: valueDraft('"kept"') };
  expect(send(object({ depth: { type: 'string' } }), drafts)).toEqual({ text: '{"depth":1.50,"gone":"kept"}' });
});

test('two entries of one name send nothing', () => {
  const entry = { name: 'a', added: true, draft: valueDraft('1') };
  expect(argumentsOf('{}', { form: { kind: 'object', members: [entry, entry] } })).toHaveProperty('error');
});

test('JSON picks the alternative that its constant names, and switching away and back loses nothing', () => {
  const branch = (shape) => ({ properties: { shape: { const: shape }, [`${shape}Size`]: {} }, required: ['shape'] });
  const field = formOf(JSON.stringify({ oneOf: [branch('disc'), branch('strip')] }));
  const given = valueDraft('{"shape":"strip","stripSize":4}');
  const [disc, strip] = field.variants;
  expect(stateOf(field, given, true).variant).toBe(strip);
  const away = pickVariant(field, given, stateOf(field, given, true), disc);
  const back = pickVariant(field, away, stateOf(field, away, true), strip);
  expect(stateOf(field, back, true).draft).toEqual(given);
});

test('required objects that never end, or multiply, unfold only so far', () => {
  const names = [...'abcdefghij'];
  const level = (at) =>
    JSON.parse(object(Object.fromEntries(names.map((name) => [name, { $ref: `#/$defs/${at + 1}` }])), names));
  const schema = JSON.stringify({ ...level(-1), $defs: { ...Array.from({ length: 30 }, (_, at) => level(at)) } });
  expect(send(schema).text.length).toBeLessThan(100_000);
  expect(send(object({ self: { $ref: '#' } }, ['self']))).toEqual({ text: '{}' });
});

const SCHEMA = object(
  { a: { type: 'string', default: 'x' }, b: { type: 'array', items: { $ref: '#' } }, c: { enum: [1, 'one', null] } },
  ['a', 'c'],
);

test('any JSON is sent unchanged, also once the form has opened every part of it', () => {
  function opened(draft) {
    if (draft.text[0] === '[' && draft.text !== '[]') return { kind: 'array', items: itemDrafts(draft).map(opened) };
    if (draft.text[0] !== '{' || draft.text === '{}') return draft;
    const { members, ...rest } = objectDraft(draft);
    return { ...rest, members: members.map(({ name, draft }) => ({ name, draft: opened(draft) })) };
  }
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd', '', '__proto__'), fc.jsonValue()), (value) => {
      const text = JSON.stringify(value);
      expect(argumentsOf(SCHEMA, draftFromJson(text))).toEqual({ text });
      const form = JSON.parse(JSON.stringify(opened(valueDraft(text))));
      expect(JSON.parse(argumentsOf(SCHEMA, { form }).text)).toEqual(JSON.parse(text));
    }),
  );
});

test('anything at all as a schema gives a form', () => {
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'required',
    'anyOf',
    'allOf',
    'enum',
    'items',
    '$ref',
    'default',
    'a',
  );
  const leaf = fc.constantFrom('a', '#', 'object', 'array', 'null', 1, true, false, null);
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof({ maxDepth: 4 }, leaf, fc.array(tie('node'), { maxLength: 3 }), fc.dictionary(keyword, tie('node'))),
  }));
  fc.assert(
    fc.property(node, (schema) => {
      expect(() => JSON.parse(jsonOf(JSON.stringify(schema), undefined))).not.toThrow();
    }),
    { numRuns: 1000 },
  );
});

test.each([
  ['{"|"}', ['"a"', '"b"', '"c"']],
  ['{"b": [{"c": |}]}', ['1', '"one"', 'null']],
  ['{"stray": {|}}', []],
])('completes %s', (marked, labels) => {
  const { items } = completionsAt(SCHEMA, marked.replace('|', ''), marked.indexOf('|'));
  expect(items.map(({ label }) => label)).toEqual(labels);
});

test('a required key of a map has the type of its values, as Zod writes a record of an enum', () => {
  const schemaText = JSON.stringify({ type: 'object', additionalProperties: { type: 'boolean' }, required: ['on'] });
  expect(send(schemaText)).toEqual({ text: '{"on":false}' });
});
