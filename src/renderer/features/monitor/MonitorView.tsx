import { type ReactElement, useEffect, useState } from 'react';
import type { MonitorState } from '#shared/contract/monitor.ts';
import type { History } from '#shared/doctor/monitor.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { confirm } from '#renderer/app/dialogs.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest, type Requested } from '#renderer/app/use-request.ts';
import { LaunchLine } from '#renderer/features/servers/ServerView.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Select } from '#renderer/ui/Input.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { HistoryView } from './HistoryView.tsx';

const INTERVALS: [ms: number, label: string][] = [
  [5000, 'Every 5 seconds'],
  [30_000, 'Every 30 seconds'],
  [60_000, 'Every minute'],
  [300_000, 'Every 5 minutes'],
  [3_600_000, 'Every hour'],
];
const MOST_LIVE_SAMPLES = 500;

/** The stored history, and the samples that have come since. It is read again once they are many. */
function useHistory({ id, spec }: WorkspaceServer): Requested<History> & { reload: () => void } {
  const [{ reading, samples, alerts }, setLive] = useState<History & { reading: number }>({
    reading: 0,
    samples: [],
    alerts: [],
  });
  const stored = useRequest([id, spec, reading], () => api.monitor.history(id));
  useEffect(
    () =>
      onEvent('monitor.sample', (event) => {
        if (event.id !== id) return;
        setLive((live) =>
          live.samples.length < MOST_LIVE_SAMPLES
            ? { ...live, samples: [...live.samples, event.sample], alerts: [...live.alerts, ...event.alerts] }
            : { reading: live.reading + 1, samples: [], alerts: [] },
        );
      }),
    [id],
  );
  const since = stored.value?.samples.at(-1)?.time ?? 0;
  const value = stored.value && {
    samples: [...stored.value.samples, ...samples.filter(({ time }) => time > since)],
    alerts: [...stored.value.alerts, ...alerts.filter(({ time }) => Date.parse(time) > since)],
  };
  return { ...stored, value, reload: () => setLive({ reading: reading + 1, samples: [], alerts: [] }) };
}

export function MonitorView({
  server,
  state,
}: {
  server: WorkspaceServer;
  state: MonitorState | undefined;
}): ReactElement {
  const { id: serverId, spec } = server;
  const [chosenMs, setChosenMs] = useState<number>();
  const everyMs = chosenMs ?? state?.everyMs ?? 60_000;
  const { value: history, problem, reload } = useHistory(server);
  const isRunning = state !== undefined && !state.paused;
  const start = (): Promise<void> => api.monitor.start({ serverId, everyMs });
  const toggle = state
    ? { title: 'Stop monitoring', run: () => api.monitor.stop(serverId) }
    : { title: 'Start monitoring', run: start };

  function changeInterval(ms: number): void {
    setChosenMs(ms);
    if (isRunning) void api.monitor.start({ serverId, everyMs: ms });
  }

  async function clear(): Promise<void> {
    if (!(await confirm('Clear this history?', `All probes and alerts of ${spec.name} are deleted.`, 'Clear'))) return;
    await api.monitor.clearHistory(serverId);
    reload();
  }

  useCommand({ id: 'toggle-monitor', detail: spec.name, ...toggle });
  useCommand({ id: 'clear-monitor', title: 'Clear monitor history…', detail: spec.name, run: clear });
  const hasSamples = history !== undefined && history.samples.length > 0;
  return (
    <>
      <PageHeader title={spec.name}>
        {hasSamples && <Button onClick={clear}>Clear history</Button>}
        <Select aria-label="Interval" value={everyMs} onChange={({ target }) => changeInterval(Number(target.value))}>
          {INTERVALS.map(([ms, label]) => (
            <option key={ms} value={ms}>
              {label}
            </option>
          ))}
        </Select>
        <Button variant={state ? 'plain' : 'primary'} onClick={toggle.run}>
          {toggle.title}
        </Button>
      </PageHeader>
      <LaunchLine spec={spec} />
      {state?.paused && (
        <ProblemView problem={state.paused} tone="warn" className="mx-4 mt-2">
          <CommandButton id="resume-monitor" title="Resume monitoring" detail={spec.name} run={start}>
            Resume
          </CommandButton>
        </ProblemView>
      )}
      {problem && <ProblemView problem={problem} className="mx-4 mt-2" />}
      {hasSamples && <HistoryView history={history} />}
      {history && !hasSamples && isRunning && <Loading>Waiting for a probe…</Loading>}
      {history && !hasSamples && !isRunning && (
        <EmptyState
          title="No history yet"
          hint="While Sonde is open, each probe starts or reaches the server, tries it out and lets it go. It calls no tool."
        />
      )}
    </>
  );
}
