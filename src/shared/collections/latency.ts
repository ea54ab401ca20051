export const MAX_REPEATS = 100_000;
export const MAX_CONCURRENCY = 256;

export interface RepeatReport {
  /** Of each call that was answered, in the order that they ended. */
  latencies: number[];
  done: number;
  /** Each kind of failure once, with how often it came. */
  errors: { message: string; count: number }[];
  elapsedMs: number;
}

/** By nearest rank, so that each figure is a latency that really occurred. */
export function percentiles(latencies: number[]): Record<'p50' | 'p95' | 'p99' | 'max', number> {
  const sorted = Float64Array.from(latencies).toSorted();
  const at = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
  return { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
}
