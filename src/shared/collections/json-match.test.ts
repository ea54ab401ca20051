import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalKey, jsonContains, jsonMatches, withTextLines } from './json-match.ts';
import { percentiles } from './latency.ts';

test.each([
  ['{"a":1,"b":[1e2]}', '{ "b": [100], "a": 1.0 }', true],
  ['"\\u00e9"', '"é"', true],
  ['9007199254740993', '9007199254740992', false],
  ['1', '"1"', false],
  ['[]', '{}', false],
  ['[1,2]', '[2,1]', false],
  ['{"a":null}', '{}', false],
  ['{"__proto__":1}', '{"__proto__":2}', false],
])('%s equals %s: %s', (a, b, same) => {
  expect([jsonMatches(a, b), jsonMatches(b, a), canonicalKey(a) === canonicalKey(b)]).toEqual([same, same, same]);
});

test('a reference to a secret matches any text, and only there', () => {
  expect(jsonMatches('{"a":"Bearer ${secret:T}!"}', '{"a":"Bearer abc!"}')).toBe(true);
  expect(jsonMatches('{"a":"Bearer ${secret:T}!"}', '{"a":"Basic abc!"}')).toBe(false);
  expect(jsonMatches('"ab${secret:T}bc"', '"abc"')).toBe(false);
});

test.each([
  ['"hello world"', '"o w"', true],
  ['["foobar"]', '"foo"', false],
  ['[{"a":1,"b":2}]', '{"a":1}', true],
  ['[1,2,3]', '[3,1]', true],
  ['[1,2,3]', '[3,4]', false],
  ['{"a":{"b":1,"c":2}}', '{"a":{"b":1}}', true],
  ['{"a":1}', '{"a":1,"b":1}', false],
  ['12', '1', false],
])('%s contains %s: %s', (container, part, holds) => expect(jsonContains(container, part)).toBe(holds));

test('layout never counts, and the key agrees with the match', () => {
  fc.assert(
    fc.property(fc.jsonValue(), fc.jsonValue(), (a, b) => {
      const [one, other] = [JSON.stringify(a), JSON.stringify(b)];
      expect(jsonMatches(one, JSON.stringify(a, null, 2))).toBe(true);
      expect(canonicalKey(one) === canonicalKey(other)).toBe(jsonMatches(one, other));
    }),
  );
});

test('deep nesting does not overflow the stack', () => {
  const nested = (core: string) => '['.repeat(50_000) + core + ']'.repeat(50_000);
  expect(jsonMatches(nested('1'), nested('2'))).toBe(false);
});

test('a text is broken at its line ends, but not at a backslash before an n', () => {
  expect(withTextLines(JSON.stringify('one\nC:\\new')).split('\n')).toEqual(['"one\\n', 'C:\\\\new"']);
});

test('percentiles are by nearest rank', () => {
  expect(percentiles(Array.from({ length: 100 }, (_, index) => 100 - index))).toEqual({
    p50: 50,
    p95: 95,
    p99: 99,
    max: 100,
  });
  expect(percentiles([7])).toEqual({ p50: 7, p95: 7, p99: 7, max: 7 });
});
