import { expect, test } from 'vitest';
import { formatSpan } from './format.ts';

test.each([
  [0.1, '0.1 seconds', '0.1 seconds'],
  [60, '60 seconds', '60 seconds'],
  [150, '2 minutes', '150 seconds'],
  [9000, '2 hours', '150 minutes'],
  [259_200, '3 days', '3 days'],
])('%d seconds are about %s, and exactly %s', (seconds, rounded, exact) => {
  expect([formatSpan(seconds), formatSpan(seconds, { isExact: true })]).toEqual([rounded, exact]);
});
