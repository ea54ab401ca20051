import { type ReactElement, useMemo } from 'react';
import { percentiles, type RepeatReport } from '#shared/collections/latency.ts';
import { formatCount, formatDuration, plural } from '#shared/format.ts';
import { TONE_TEXT, type Tone } from '#renderer/ui/Badge.tsx';
import { Plot, type PlotSeries } from '#renderer/ui/Plot.tsx';

const MAX_POINTS = 2000;
const MARKS = { p50: 'ok', p95: 'warn', p99: 'bad' } as const;

/** With many calls each point is the slowest of its neighbours, so that no spike is lost. */
function plotOf(latencies: number[], marks: Record<keyof typeof MARKS, number>): { x: number[]; series: PlotSeries[] } {
  const step = Math.ceil(latencies.length / MAX_POINTS);
  const x = Array.from({ length: Math.ceil(latencies.length / step) }, (_, index) => index * step + 1);
  const values = x.map((first) => Math.max(...latencies.slice(first - 1, first - 1 + step)));
  const lines = Object.entries(MARKS).map(([label, tone]) => ({
    label,
    tone,
    shape: 'level' as const,
    values: x.map(() => marks[label as keyof typeof MARKS]),
  }));
  return { x, series: [{ label: 'Latency', tone: 'accent', shape: 'points', values }, ...lines] };
}

const formatCall = (number: number): string => (Number.isInteger(number) ? formatCount(number) : '');

export function LatencyReport({
  report: { latencies, done, errors, elapsedMs },
}: {
  report: RepeatReport;
}): ReactElement {
  const marks = useMemo(() => percentiles(latencies), [latencies]);
  const plot = useMemo(() => plotOf(latencies, marks), [latencies, marks]);
  const failed = errors.reduce((sum, { count }) => sum + count, 0);
  const times = Object.entries(marks).map(([label, ms]) => [label, latencies.length > 0 ? formatDuration(ms) : 'none']);
  const figures = [
    ['Calls', formatCount(done)],
    ['Errors', formatCount(failed)],
    ...times,
    ['Per second', formatCount(Math.round((done * 1000) / elapsedMs))],
  ];
  const tones: Record<string, Tone> = { ...MARKS, Errors: failed > 0 ? 'bad' : 'muted' };
  return (
    <>
      <dl className="grid grid-cols-7 gap-2">
        {figures.map(([label = '', value]) => (
          <div key={label} className="rounded-md bg-raised px-2 py-1">
            <dt className={`text-sm ${TONE_TEXT[tones[label] ?? 'muted']}`}>{label}</dt>
            <dd className="text-lg tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {latencies.length > 0 && (
        <Plot
          label="Latency of each call, with p50, p95 and p99"
          {...plot}
          className="h-[30vh]"
          formatX={formatCall}
          formatY={formatDuration}
        />
      )}
      {errors.length > 0 && (
        <ul aria-label="Errors" className="flex flex-col gap-1">
          {errors.map(({ message, count }) => (
            <li key={message} className="wrap-anywhere">
              <span className="text-bad">{plural(count, 'time')}:</span> {message}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
