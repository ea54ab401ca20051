import { type ReactElement, type ReactNode, useState } from 'react';
import type { History, Sample } from '#shared/doctor/monitor.ts';
import { formatDuration, plural } from '#shared/format.ts';
import { Plot } from '#renderer/ui/Plot.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { whenOf } from '#renderer/ui/when.ts';
import { Alerts } from './Alerts.tsx';

const HOUR_MS = 3_600_000;
const SPANS = { Hour: HOUR_MS, Day: 24 * HOUR_MS, Week: 168 * HOUR_MS, All: Infinity };
type Span = keyof typeof SPANS;
const SPAN_TABS = (Object.keys(SPANS) as Span[]).map((id) => ({
  id,
  label: id,
  command: id === 'All' ? 'Show all probes' : `Show the last ${id.toLowerCase()}`,
}));

function median(values: (number | null)[]): string {
  const known = values.filter((value) => value !== null).sort((a, b) => a - b);
  return known.length > 0 ? `median ${formatDuration(known[Math.floor(known.length / 2)] ?? 0)}` : 'no answer';
}

function Chart({ title, figure, children }: { title: string; figure: string; children: ReactNode }): ReactElement {
  return (
    <div className="min-w-0">
      <h3 className="text-sm font-medium">
        {title} <span className="font-normal text-muted">{figure}</span>
      </h3>
      {children}
    </div>
  );
}

function Charts({ samples }: { samples: Sample[] }): ReactElement {
  const x = samples.map(({ time }) => time);
  const ups = samples.map(({ up }) => Number(up));
  // Rounded down, so that one failure in thousands never reads as 100%.
  const uptime = `${Math.floor((1000 * ups.filter(Boolean).length) / ups.length) / 10}% of ${plural(ups.length, 'probe')}`;
  const score = `now ${samples.at(-1)?.score}`;
  const common = { x, className: 'h-[max(130px,40vh_-_150px)]' };
  const latency = (title: string, values: (number | null)[]): ReactElement => (
    <Chart title={title} figure={median(values)}>
      <Plot
        {...common}
        label={`${title} over time, ${median(values)}`}
        series={[{ label: title, values, tone: 'accent' }]}
        formatY={formatDuration}
      />
    </Chart>
  );
  return (
    <div className="grid shrink-0 grid-cols-2 gap-x-4 gap-y-2">
      <Chart title="Score" figure={score}>
        <Plot
          {...common}
          label={`Score over time, ${score}`}
          range={[0, 100]}
          ticks={[0, 50, 100]}
          series={[{ label: 'Score', values: samples.map((sample) => sample.score), tone: 'accent', shape: 'steps' }]}
        />
      </Chart>
      <Chart title="Uptime" figure={uptime}>
        <Plot
          {...common}
          label={`Uptime, ${uptime}`}
          range={[0, 1]}
          ticks={[0, 1]}
          formatY={(value) => (value ? 'up' : 'down')}
          series={[{ label: 'Server', values: ups, tone: 'ok', shape: 'steps' }]}
        />
      </Chart>
      {latency(
        'Round trip',
        samples.map(({ roundTripMs }) => roundTripMs),
      )}
      {latency(
        'Start-up',
        samples.map(({ startupMs }) => startupMs),
      )}
    </div>
  );
}

export function ProbeHistory({ history }: { history: History }): ReactElement {
  const [span, setSpan] = useState<Span>('Day');
  // Counted back from the last probe, so that a stopped monitor still shows its history.
  const last = history.samples.at(-1)?.time ?? 0;
  const samples = history.samples.filter(({ time }) => time >= last - SPANS[span]).sort((a, b) => a.time - b.time);
  const alerts = history.alerts.filter(({ time }) => Date.parse(time) >= last - SPANS[span]);
  const aside = <p className="text-sm text-muted">Last probe: {whenOf(last)}</p>;
  return (
    <Tabs label="Time span" tabs={SPAN_TABS} value={span} onChange={setSpan} aside={aside} className="px-4 pt-2">
      <section aria-label="History" tabIndex={0} className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto">
        <Charts samples={samples} />
        <Alerts alerts={alerts} />
      </section>
    </Tabs>
  );
}
