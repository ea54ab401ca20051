import { expect, test } from 'vitest';
import { repeatCall } from './repeat.ts';

test('a repeat keeps to its concurrency and groups its errors', async () => {
  let [active, most, calls] = [0, 0, 0];
  const send = async () => {
    const number = ++calls;
    most = Math.max(most, ++active);
    await new Promise(setImmediate);
    active--;
    if (number === 1) throw new Error('gone');
    return { latencyMs: number, error: number % 5 === 0 ? 'busy' : undefined };
  };
  const report = await repeatCall(send, { count: 20, concurrency: 3, signal: new AbortController().signal });
  expect([most, calls, report.done, report.latencies.length]).toEqual([3, 20, 20, 19]);
  expect(report.errors).toEqual([
    { message: 'busy', count: 4 },
    { message: 'gone', count: 1 },
  ]);
});
