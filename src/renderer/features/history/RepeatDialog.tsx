import { type FormEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { MAX_CONCURRENCY, MAX_REPEATS, type RepeatReport } from '#shared/collections/latency.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { EmptyState, ProblemView } from '#renderer/ui/states.tsx';
import type { Request } from './actions.tsx';
import { connectUnlessStopped } from './connect.ts';
import { LatencyReport } from './LatencyReport.tsx';

export default function RepeatDialog({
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
  const running = useRef<AbortController>(null);
  useEffect(() => {
    const stopListening = onEvent('history.repeating', (latest) => setState((old) => ({ ...old, report: latest })));
    return () => {
      stopListening();
      running.current?.abort();
    };
  }, []);

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    if (goal) return running.current?.abort();
    const [count = 1, concurrency = 1] = [...new FormData(event.currentTarget).values()].map(Number);
    const { signal } = (running.current = new AbortController());
    setState({ goal: count });
    try {
      if (!(await connectUnlessStopped(request.serverId, signal))) return setState({});
      signal.addEventListener('abort', () => void api.history.stopRepeat());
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
      {report && <LatencyReport report={report} />}
      {!report && !problem && (
        <EmptyState
          title="Nothing measured yet"
          hint="Each call is real, so whatever the tool changes, it changes every time."
        />
      )}
    </Dialog>
  );
}
