import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RepeatReport } from '#shared/collections/latency.ts';
import { messageOf } from '#shared/problem.ts';

interface RepeatOptions {
  count: number;
  concurrency: number;
  signal: AbortSignal;
  /** Called a few times a second. */
  onProgress?: (report: RepeatReport) => void;
}

const PROGRESS_MS = 200;
const MAX_KINDS_OF_ERROR = 50;
const MAX_MESSAGE = 300;

/** Makes a call many times over, with at most `concurrency` under way. Stopping keeps what was measured. */
export async function repeatCall(
  send: () => Promise<{ latencyMs: number; error?: string }>,
  { count, concurrency, signal, onProgress }: RepeatOptions,
): Promise<RepeatReport> {
  const start = performance.now();
  const latencies: number[] = [];
  const errors = new Map<string, number>();
  let [started, done] = [0, 0];
  const report = (): RepeatReport => ({
    latencies,
    done,
    errors: [...errors].map(([message, times]) => ({ message, count: times })).toSorted((a, b) => b.count - a.count),
    elapsedMs: performance.now() - start,
  });
  const noteError = (text: string): void => {
    const short = text.slice(0, MAX_MESSAGE);
    const message = errors.has(short) || errors.size < MAX_KINDS_OF_ERROR ? short : 'Other errors';
    errors.set(message, (errors.get(message) ?? 0) + 1);
  };
  const lane = async (): Promise<void> => {
    while (started++ < count && !signal.aborted) {
      try {
        const { latencyMs, error } = await send();
        latencies.push(latencyMs);
        if (error !== undefined) noteError(error);
      } catch (error) {
        if (signal.aborted) return;
        noteError(messageOf(error));
        // A closed connection fails at once, and Stop must still get through.
        await nextTurn();
      }
      done++;
    }
  };
  const timer = setInterval(() => onProgress?.(report()), PROGRESS_MS);
  await Promise.all(Array.from({ length: Math.min(concurrency, count) }, lane));
  clearInterval(timer);
  return report();
}
