import { expect, test } from 'vitest';
import { readList } from './lists.ts';

test('a list stops at the limit on entries, and keeps the pages before', async () => {
  const pages = [
    { tools: [{ name: 'first' }], nextCursor: 'a' },
    { tools: Array.from({ length: 500_000 }, () => ({})) },
  ];
  const { entries, problem } = await readList('tools', async () => {
    const result = pages.shift();
    return { outcome: 'ok', result, text: JSON.stringify({ result }), size: 1, latencyMs: 0 };
  });
  expect([entries.map(({ key }) => key), problem?.code]).toEqual([['first'], 'list-too-long']);
});
