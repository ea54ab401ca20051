import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignLines } from './aligned-lines.ts';

const text = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 30 }).map((lines) => lines.join('\n'));

test('the two columns are the two texts, and rows marked equal are equal', () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const rows = alignLines(before, after, false);
      const column = (side) => rows.flatMap((row) => row[side]?.text ?? []).join('\n');
      expect([column('before'), column('after')]).toEqual([before, after]);
      expect(rows.filter((row) => !row.changed && row.before.text !== row.after.text)).toEqual([]);
    }),
  );
});

test('folds equal lines, and keeps counting them', () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line ${index + 1}`);
  const rows = alignLines(lines.join('\n'), lines.with(9, 'other').join('\n'), true);
  expect(rows.map((row) => row.after?.number ?? -row.folded)).toEqual([-6, 7, 8, 9, 10, 11, 12, 13, -7]);
});
