import { type FormEvent, type ReactElement, useEffect, useMemo, useState } from 'react';
import { MAX_CONCURRENCY, MAX_REPEATS, percentiles, type RepeatReport } from '#shared/collections/latency.ts';
import { formatCount, formatDuration, plural } from '#shared/format.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { Plot, type PlotSeries } from '#renderer/ui/Plot.tsx';
import { EmptyState, ProblemView } from '#renderer/ui/states.tsx';
import { ensureConnected, type Request } from './actions.ts';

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

function Report({ report: { latencies, done, errors, elapsedMs } }: { report: RepeatReport }): ReactElement {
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
  const tones: Record<string, string> = { p50: 'text-ok', p95: 'text-warn', p99: 'text-bad' };
  return (
    <>
      <dl className="grid grid-cols-7 gap-2">
        {figures.map(([label = '', value]) => (
          <div key={label} className="rounded-md bg-raised px-2 py-1">
            <dt className={`text-sm ${tones[label] ?? 'text-muted'}`}>{label}</dt>
            <dd className="text-lg tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      {latencies.length > 0 && (
        <Plot
          label="Latency of each call, with p50, p95 and p99"
          {...plot}
          height={220}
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

function RepeatDialog({
  request,
  subject,
  onClose,
}: {
  request: Request;
  subject: string;
  onClose: () => void;
}): ReactElement {
  const [state, setState] = useState<{ goal?: number; report?: RepeatReport; problem?: Problem }>({});
  const { goal, report, problem } = state;
  useEffect(() => {
    const stopListening = onEvent('history.repeating', (latest) => setState((old) => ({ ...old, report: latest })));
    return () => {
      stopListening();
      void api.history.stopRepeat();
    };
  }, []);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (goal) return api.history.stopRepeat();
    const [count = 1, concurrency = 1] = [...new FormData(event.currentTarget).values()].map(Number);
    setState({ goal: count });
    try {
      await ensureConnected(request.serverId);
      setState({ report: await api.history.repeat({ ...request, count, concurrency }) });
    } catch (error) {
      setState({ problem: problemOf(error) });
    }
  }

  return (
    <Dialog title={`Repeat ${subject}`} wide onClose={onClose}>
      <form onSubmit={submit} className="flex items-end gap-2">
        <Field label="Times">
          <Input
            name="count"
            type="number"
            required
            min={1}
            max={MAX_REPEATS}
            defaultValue={100}
            readOnly={Boolean(goal)}
            className="w-28"
          />
        </Field>
        <Field label="At once">
          <Input
            name="concurrency"
            type="number"
            required
            min={1}
            max={MAX_CONCURRENCY}
            defaultValue={1}
            readOnly={Boolean(goal)}
            className="w-28"
          />
        </Field>
        <Button variant="primary" type="submit">
          {goal ? 'Stop' : 'Start'}
        </Button>
        {goal && (
          <progress
            aria-label="Calls made"
            className="mb-2.5 h-2 flex-1 accent-primary"
            value={report?.done ?? 0}
            max={goal}
          />
        )}
      </form>
      {problem && <ProblemView problem={problem} />}
      {report && <Report report={report} />}
      {!report && !problem && (
        <EmptyState
          title="Nothing measured yet"
          hint="Each call is real, so whatever the tool changes, it changes every time."
        />
      )}
    </Dialog>
  );
}

export function askToRepeat(request: Request, subject: string): void {
  openDialog((close) => <RepeatDialog request={request} subject={subject} onClose={close} />);
}
