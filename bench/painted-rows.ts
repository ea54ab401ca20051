import { repeat, type Row } from './measure.ts';
import type { PaintTiming } from './page-timing.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** One row for each step of a round, with the window's longest stall in that step as its note. */
export async function paintedRows(round: () => Promise<Record<string, PaintTiming>>): Promise<Row[]> {
  const rounds = await repeat(ROUNDS, round);
  return Object.keys(rounds[0] ?? {}).map((work) => {
    const timings = rounds.flatMap((steps) => steps[work] ?? []);
    const stallMs = Math.max(...timings.map((timing) => timing.stallMs));
    return { work, samples: timings.map(({ ms }) => ms), note: `longest stall ${Math.round(stallMs)} ms` };
  });
}
