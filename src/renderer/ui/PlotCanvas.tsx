import { type ReactElement, useEffect, useRef, useState } from 'react';
import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { PlotProps, PlotSeries } from './Plot.tsx';
import { whenOf } from './when.ts';

const colour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(`--color-${name}`);

function seriesOptions({ label, tone, shape = 'line' }: PlotSeries): UPlot.Series {
  const paths = {
    line: undefined,
    level: undefined,
    steps: UPlot.paths.stepped?.({ align: 1 }),
    points: () => null,
  };
  const paint = (): string => colour(tone);
  return {
    label,
    stroke: paint,
    width: 1.5,
    ...(paths[shape] && { paths: paths[shape] }),
    points: { size: 4, fill: paint, ...(shape !== 'line' && shape !== 'steps' && { show: shape === 'points' }) },
  };
}

/** To the second within minutes, else to the minute, and the date at midnight. */
function timeLabels(_plot: UPlot, times: number[], _axis: number, _space: number, step: number): string[] {
  const labels = times.map((time) =>
    new Date(time).toLocaleString(
      undefined,
      new Date(time).setHours(0, 0, 0, 0) === time
        ? { month: 'short', day: 'numeric' }
        : { timeStyle: step < 60_000 ? 'medium' : 'short', hourCycle: 'h23' },
    ),
  );
  return labels.map((label, index) => (label === labels[index - 1] ? '' : label));
}

const hasValues = ({ series }: PlotProps): boolean => series.some(({ values }) => values.some((each) => each !== null));

function optionsFor(latest: () => PlotProps, onHover: (index: number | null) => void): UPlot.Options {
  const { series, formatX, range, ticks } = latest();
  const axis = {
    stroke: () => colour('muted'),
    font: '11px Inter, sans-serif',
    grid: { stroke: () => colour('line'), width: 1 },
    ticks: { show: false },
  };
  return {
    width: 100,
    height: 100,
    ms: 1,
    padding: [8, 24, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: !formatX }, y: { range: range ?? ((_plot, _least, most) => [0, most * 1.1 || 1]) } },
    axes: [
      { ...axis, size: 24, space: 80, values: formatX ? (_plot, values) => values.map(formatX) : timeLabels },
      {
        ...axis,
        size: 60,
        space: 24,
        splits: ticks,
        values: (_plot, values) => (hasValues(latest()) ? values.map(latest().formatY ?? String) : []),
      },
    ],
    series: [{}, ...series.map(seriesOptions)],
    hooks: { setCursor: [({ cursor }) => onHover(cursor.idx ?? null)] },
  };
}

export default function PlotCanvas(props: PlotProps): ReactElement {
  const { x, series, formatX = whenOf, formatY = String } = props;
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(null);
  const latest = useRef(props);
  const [hovered, setHovered] = useState<number | null>(null);
  const layout = series.map(({ label, tone, shape }) => `${label} ${tone} ${shape}`).join();

  useEffect(() => void (latest.current = props));
  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const made = new UPlot(
      optionsFor(() => latest.current, setHovered),
      [[]],
      element,
    );
    const resizing = new ResizeObserver(() =>
      made.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    const repaint = (): void => made.redraw();
    resizing.observe(element);
    scheme.addEventListener('change', repaint);
    plot.current = made;
    return () => {
      resizing.disconnect();
      scheme.removeEventListener('change', repaint);
      made.destroy();
    };
  }, [layout]);
  useEffect(() => plot.current?.setData([x, ...series.map(({ values }) => values)]), [x, series]);

  const at = hovered === null ? undefined : x[hovered];
  const readings = series.flatMap(({ label, values }) => {
    const value = values[hovered ?? -1] ?? null;
    return value === null ? [] : `${label} ${formatY(value)}`;
  });
  return (
    <>
      <div ref={host} className="absolute inset-0 overflow-hidden" />
      {at !== undefined && (
        <p className="pointer-events-none absolute top-0 right-6 rounded bg-raised px-1.5 text-xs">
          {[formatX(at), ...readings].join(' · ')}
        </p>
      )}
    </>
  );
}
