import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TextDocument } from './text-document.ts';

const text = fc.string({ unit: fc.constantFrom('a', 'B', ' ', '\n', '\r', '😀'), maxLength: 3000, size: 'max' });

test('the rows are the whole text, none too wide, with no character cut in two', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 2, max: 9 }), (whole, columns) => {
      const rows = new TextDocument(whole).page({ columns, from: 0, count: 9999 }).rows.map((row) => row.text);
      expect(rows.join('')).toBe(whole);
      expect(rows.filter((row) => row.replace(/\n$/, '').length > columns || /\n.|\p{Cs}/su.test(row))).toEqual([]);
    }),
  );
});

test('finds text literally, in any case, across a wrap, and wraps around', () => {
  const document = new TextDocument('xxxA.b\naxb\na.B');
  const find = (index) => document.find({ columns: 4, query: 'a.b', index });
  expect(find(0)).toEqual({ count: 2, at: { offset: 3, row: 0 } });
  expect(find(-1)).toEqual({ count: 2, at: { offset: 11, row: 3 } });
  expect(find(2)).toEqual(find(0));
  expect(document.find({ columns: 4, query: '(', index: 0 })).toEqual({ count: 0 });
});
