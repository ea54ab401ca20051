import fc from 'fast-check';
import { expect, test } from 'vitest';
import { laidOut } from './json-editor.ts';
import { refuseRepeatedKeys, strictJson } from './strict-json.ts';

const TOKEN = /"(?:\\.|[^"\\])*"|[^\s"[\]{},:]+|\S/g;
const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\r\n', '/* ,] " */', ' // ,} "\n'));

test('comments and trailing commas anywhere change neither a value nor an offset', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), gaps, (json, gap) => {
      const loose = json.replace(TOKEN, (token, at) => {
        const comma = /^[\]}]$/.test(token) && !/[[{]/.test(json[at - 1]) ? ',' : '';
        return comma + gap.next().value + token;
      });
      const strict = strictJson(loose, 'f');
      expect([JSON.parse(strict), strict.length]).toEqual([JSON.parse(json), loose.length]);
    }),
  );
});

test('laying out changes only the space between tokens', () => {
  const words = fc.array(fc.constantFrom('"\\u0041"', '"a\u2028  b"', '"], ["', '1.0')).map((items) => `[${items}]`);
  fc.assert(
    fc.property(fc.oneof(fc.json(), words), (json) => {
      expect(laidOut(json, '\t').match(TOKEN)).toEqual(json.match(TOKEN));
    }),
  );
});

test.each([
  [' \n', 'f is empty.'],
  ['{\n<<<<<<< HEAD\n}', 'f, line 2, column 1: a merge conflict was left in the file.'],
  ['{"a": NaN}', 'f, line 1, column 7: JSON has no such value.'],
  ['['.repeat(100_000), 'f is nested too deeply to be read.'],
])('names the cause (%#)', (text, message) => expect(() => strictJson(text, 'f')).toThrow(message));

test('a repeated key is refused only where it is looked for', () => {
  const text = '{"a": [{"b": 1, "\\u0062": 2}]}';
  expect(() => refuseRepeatedKeys(text, 'f', () => true)).toThrow('f has a[0].b twice.');
  expect(() => refuseRepeatedKeys(text, 'f', (path) => path.length < 2)).not.toThrow();
});
