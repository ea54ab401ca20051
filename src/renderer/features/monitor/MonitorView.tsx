import { type ReactElement, useState } from 'react';
import type { MonitorState } from '#shared/contract/monitor.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton, InPalette } from '#renderer/app/CommandButton.tsx';
import { confirm } from '#renderer/app/dialogs.tsx';
import { LaunchLine } from '#renderer/features/servers/LaunchLine.tsx';
import { Select } from '#renderer/ui/Input.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { ProbeHistory } from './ProbeHistory.tsx';
import { useProbeHistory } from './use-probe-history.ts';

const INTERVALS: [ms: number, label: string][] = [
  [5000, 'Every 5 seconds'],
  [30_000, 'Every 30 seconds'],
  [60_000, 'Every minute'],
  [300_000, 'Every 5 minutes'],
  [3_600_000, 'Every hour'],
];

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
  const { value: history, problem, reload } = useProbeHistory(server);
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

  const hasSamples = history !== undefined && history.samples.length > 0;
  return (
    <>
      <PageHeader title={spec.name}>
        {hasSamples && (
          <CommandButton id="clear-monitor" title="Clear monitor history…" detail={spec.name} run={clear}>
            Clear history
          </CommandButton>
        )}
        <Select
          aria-label="Interval"
          className="shrink-0"
          value={everyMs}
          onChange={({ target }) => changeInterval(Number(target.value))}
        >
          {INTERVALS.map(([ms, label]) => (
            <option key={ms} value={ms}>
              {label}
            </option>
          ))}
        </Select>
        <CommandButton id="toggle-monitor" detail={spec.name} variant={state ? 'plain' : 'primary'} {...toggle} />
      </PageHeader>
      {INTERVALS.map(([ms, label]) => (
        <InPalette
          key={ms}
          id={`interval-${ms}`}
          title={`Monitor ${label.toLowerCase()}`}
          detail={spec.name}
          run={() => changeInterval(ms)}
        />
      ))}
      <LaunchLine spec={spec} isStarted={isRunning} />
      {state?.paused && (
        <ProblemView problem={state.paused} tone="warn" className="mx-4 mt-2">
          <CommandButton id="resume-monitor" title="Resume monitoring" detail={spec.name} run={start}>
            Resume
          </CommandButton>
        </ProblemView>
      )}
      {isRunning && state.last?.problem && (
        <ProblemView
          problem={{ code: 'down', message: 'It is down.', fix: showInvisible(state.last.problem) }}
          className="mx-4 mt-2"
        />
      )}
      {!history && !problem && <Loading>Reading the history…</Loading>}
      {problem && <ProblemView problem={problem} className="mx-4 mt-2" />}
      {hasSamples && <ProbeHistory history={history} />}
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
