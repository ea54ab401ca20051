/** One line of the benchmark's table. Samples are milliseconds, unless `unit` says otherwise. */
export interface Row {
  work: string;
  samples: number[];
  unit?: string;
  /** The same exchange with nothing of Sonde's in it. */
  floor?: number[];
  /** The official Inspector, in the same run. */
  peer?: number[];
  /** The goal, or a fact that was checked, such as "kept all 100,000". */
  note?: string;
}

/** Each file in `suites/` exports one of these as `suite`. */
export type Suite = () => Promise<Row[]>;

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at(Math.floor((sorted.length - 1) / 2)) + at(Math.floor(sorted.length / 2))) / 2;
}

export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function repeat<Sample>(times: number, sample: (round: number) => Promise<Sample>): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (let round = 0; round < times; round++) samples.push(await sample(round));
  return samples;
}

const figure = (value: number): string =>
  value < 10 ? value.toFixed(value < 1 ? 2 : 1) : Math.round(value).toLocaleString('en-US');

function cell(samples: number[] | undefined, unit: string): string {
  if (!samples?.length) return '';
  const spread = samples.length > 1 ? ` (${figure(Math.min(...samples))}–${figure(Math.max(...samples))})` : '';
  return `${figure(median(samples))} ${unit}${spread}`;
}

export const TABLE_HEAD = '| Work | Sonde | Floor | Inspector | Ratio | Note |\n| --- | --: | --: | --: | --: | --- |';

/** Medians with their range, as a Markdown table row. */
export function tableRow({ work, samples, unit = 'ms', floor, peer, note = '' }: Row): string {
  const ratio = peer?.length ? `${(median(peer) / median(samples)).toFixed(1)}×` : '';
  return `| ${[work, cell(samples, unit), cell(floor, unit), cell(peer, unit), ratio, note].join(' | ')} |`;
}
