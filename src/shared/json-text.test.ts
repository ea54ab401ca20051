import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactJson, jsonAt, jsonChildren, jsonObject, prettyJson, replaceJsonAt } from './json-text.ts';

const json = fc.jsonValue({ stringUnit: fc.constantFrom('a', '"', '\\', '{', ']', ',', ':', ' ', '\n', 'é', '😀') });

test('formats as JSON.stringify does', () => {
  fc.assert(
    fc.property(json, (value) => {
      expect(prettyJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
      expect(compactJson(JSON.stringify(value, null, '\t'))).toBe(JSON.stringify(value));
    }),
  );
});

test('finds every child that JSON.parse finds', () => {
  fc.assert(
    fc.property(fc.oneof(fc.array(json), fc.dictionary(fc.string(), json)), (value) => {
      const text = JSON.stringify(value, null, 1);
      const found = jsonChildren(text).map(({ key, start, end }) => [String(key), JSON.parse(text.slice(start, end))]);
      expect(found).toEqual(Object.entries(JSON.parse(text)));
    }),
  );
});

test('keeps the spelling of numbers and escapes', () => {
  const text = '{"a":[9007199254740993,1.0,"\\u0041"],"b":1,"b":1E3}';
  expect(compactJson(prettyJson(text))).toBe(text);
  expect(jsonAt(text, ['a', 0])).toBe('9007199254740993');
  expect(jsonAt(text, ['b'])).toBe('1E3');
  expect(jsonAt(text, ['a', 9, 'x'])).toBeUndefined();
  expect(replaceJsonAt(text, ['a', 1], '2.50')).toBe(text.replace('1.0', '2.50'));
  expect(jsonObject({ n: '1.0', left: undefined })).toBe('{"n":1.0}');
});

test('deep nesting costs linear memory and no stack', () => {
  const text = '['.repeat(50_000) + ']'.repeat(50_000);
  expect(prettyJson(text).length).toBeLessThan(text.length * 2);
  const wide = `${'['.repeat(60)}${'1,'.repeat(500_000)}1${']'.repeat(60)}`;
  expect(prettyJson(wide).length).toBeLessThan(wide.length * 20);
  expect(compactJson(prettyJson(wide)) === wide).toBe(true);
  expect(jsonAt(text, [0])).toHaveLength(text.length - 2);
});
