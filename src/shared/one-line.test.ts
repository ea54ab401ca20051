import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromLine, toLine } from './one-line.ts';

test('any value fits on a line, and comes back', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\n\n\r a') });
  fc.assert(
    fc.property(text, (value) => {
      expect(toLine(value)).toMatch(/^[^\r\n]+$/);
      expect(fromLine(toLine(value))).toBe(value);
    }),
  );
});

test.each(['C:\\new', '"two words"', '{"a": ""}'])('%s stands as it is', (value) => expect(toLine(value)).toBe(value));
