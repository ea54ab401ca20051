import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactedDiff } from './diff.ts';

const lines = fc.array(fc.constantFrom('a\n', 'ab\n', 'b\n', '\n'), { maxLength: 12 }).map((list) => list.join(''));

test('the diff turns the old text into the new', () => {
  fc.assert(
    fc.property(lines, lines, lines, lines, (head, was, now, tail) => {
      const [before, after] = [head + was + tail, head + now + tail];
      expect(applyPatch(before, redactedDiff(before, after, []))).toBe(after);
    }),
    { numRuns: 500 },
  );
});

test('it counts lines from the top of the file, and shows the changed part of a very long line', () => {
  const [top, side] = ['x\n'.repeat(100_000), 'y'.repeat(50_000)];
  const diff = redactedDiff(`${top}${side}old${side}`, `${top}${side}new${side}`, []);
  expect(diff).toMatch(/^@@ -99998,4 \+99998,4 @@\n( x\n){3}-…y{100}oldy+…\n\+…y{100}newy+…$/);
});
