import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatBytes, formatDuration } from './format.ts';
import { escapeRegExp, matchesWithGaps } from './text.ts';

test('matching with gaps agrees with a regular expression', () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom('a', 'b', '.'), maxLength });
  fc.assert(
    fc.property(text(6), fc.array(text(2), { minLength: 1, maxLength: 4 }), (subject, parts) => {
      expect(matchesWithGaps(subject, parts)).toBe(new RegExp(`^${parts.map(escapeRegExp).join('.*')}$`).test(subject));
    }),
    { numRuns: 2000 },
  );
});

test('a figure that rounds up takes the next unit', () => {
  expect([999, 999_949, 999_999, 999_999_999].map(formatBytes)).toEqual(['999 B', '999.9 kB', '1.0 MB', '1.0 GB']);
  expect([9.94, 9.99, 999.9, 9999].map(formatDuration)).toEqual(['9.9 ms', '10 ms', '1.00 s', '10.0 s']);
});
