import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactJson } from '../json-text.ts';
import { asSaved, asTyped } from './typed.ts';
import { escapeBraces, expandJson, expandJsonStrings, expandText } from './variables.ts';

const values = new Map(
  Object.entries({
    id: '9007199254740993',
    on: 'true',
    who: '"A \\"B\\" $& {{id}} ${secret:KEY}"',
    tags: '["a"]',
    größe: '1.0',
  }),
);
const scope = {
  variable: (name) => values.get(name),
  secret: (name) => (name === 'KEY' ? 'k"1' : undefined),
  fix: 'Set it.',
};

test.each([
  ['{"a":"{{id}}","b":"{{ on }}","c":["{{tags}}","{{größe}}"]}', '{"a":9007199254740993,"b":true,"c":[["a"],1.0]}'],
  ['{"a":"#{{id}} {{tags}}"}', '{"a":"#9007199254740993 [\\"a\\"]"}'],
  ['{"{{id}}" : "\\"{{on}}"}', '{"9007199254740993" : "\\"true"}'],
  ['{"a":"{{{{id}}","b":"{{.Name}} {{a b}} {{}}"}', '{"a":"{{id}}","b":"{{.Name}} {{a b}} {{}}"}'],
  ['{"a":"${secret:KEY}"}', '{"a":"k\\"1"}'],
  ['{"a":"<{{who}}>"}', '{"a":"<A \\"B\\" $& {{id}} ${secret:KEY}>"}'],
])('%s', (text, expanded) => expect(expandJson(text, scope)).toBe(expanded));

test('a prompt gets strings, and a Windows path keeps its backslash', () => {
  expect(expandJsonStrings('{"a":"{{id}}"}', scope)).toBe('{"a":"9007199254740993"}');
  expect(expandText('C:\\data\\{{on}}', scope)).toBe('C:\\data\\true');
});

test('every missing name is named', () => {
  expect(() => expandJson('{"a":"{{constructor}}","b":"x{{b}}${secret:NO}"}', scope)).toThrow(
    '{{constructor}}, {{b}}, ${secret:NO} have no value.',
  );
});

test('escaped text is sent as it was', () => {
  const text = fc
    .array(fc.constantFrom('{', '{{', '}', '}}', 'id', 'x', ' ', '"', '\\'), { maxLength: 14 })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (value) => {
      expect(expandText(escapeBraces(value), scope)).toBe(value);
      expect(expandJson(escapeBraces(JSON.stringify([value])), scope)).toBe(JSON.stringify([value]));
    }),
    { numRuns: 2000 },
  );
});

test('an expected value comes back from the editor as it went in', () => {
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom('1', 'true', '"a"', '[a', '{{a}}', '', ' 1 '));
  fc.assert(
    fc.property(value, (expected) => {
      const valueText = JSON.stringify(expected);
      expect(compactJson(asSaved(asTyped({ check: 'equals', valueText })).valueText)).toBe(valueText);
    }),
  );
});
