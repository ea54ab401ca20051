import { setTimeout as delay } from 'node:timers/promises';
import type { Change } from '#shared/doctor/changes.ts';
import type { Alert, Sample } from '#shared/doctor/monitor.ts';
import type { ProbeReport, Severity } from '#shared/doctor/report.ts';
import { problemOf, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { Redactor } from '../../secrets/redactor.ts';
import { writePrivateFile } from '../../stored-file.ts';
import { changesSinceKept } from '../catalog-memory.ts';
import { examine } from '../examine.ts';
import { hidesEntries } from '../list-faults.ts';
import type { Observation } from '../observation.ts';
import { resolveAndObserve, type ProbeOptions } from '../probe.ts';
import { snapshotText } from '../snapshot.ts';
import { alertsFor, baselineAfter, type Baseline } from './alerts.ts';
import { HistoryFile, historyKey } from './history.ts';

export interface WatchOptions extends Omit<ProbeOptions, 'callReadOnly' | 'redactor'> {
  everyMs: number;
  /** Stop after this many probes. */
  rounds?: number;
  onSample: (sample: Sample, alerts: Alert[]) => void;
  /** Something of Sonde's own failed, such as saving. The watch goes on. */
  onProblem: (problem: Problem) => void;
}

function sampleOf({ identity, catalog }: Observation, { score, latency, counts, findings }: ProbeReport): Sample {
  const up = identity !== undefined && !hidesEntries(catalog.tools);
  const count = (wanted: Severity): number => findings.filter(({ severity }) => severity === wanted).length;
  const { startupMs, roundTripMs } = latency;
  const problem = up ? undefined : findings[0]?.message.slice(0, 500);
  return {
    time: Date.now(),
    up,
    score,
    startupMs,
    roundTripMs,
    tools: counts.tools,
    errors: count('error'),
    warnings: count('warning'),
    problem,
  };
}

function catalogChanges({ identity, catalog }: Observation, path: string, redactor: Redactor): Change[] {
  // What a failed list left out has not been removed.
  if (!identity || Object.values(catalog).some(hidesEntries)) return [];
  const text = snapshotText(identity, catalog, redactor);
  const changes = changesSinceKept(path, text).flatMap((entry) => entry.changes);
  if (changes.length > 0) writePrivateFile(path, text);
  return changes;
}

/** Node keeps every signal that is derived from another for as long as that one lives, so each probe gets its own. */
async function withOwnSignal<Result>(
  outer: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const own = new AbortController();
  const abort = (): void => own.abort();
  outer?.addEventListener('abort', abort);
  return work(own.signal).finally(() => outer?.removeEventListener('abort', abort));
}

/**
 * Probes one server on a schedule of its own until `signal` aborts, and keeps its history. It picks up where the
 * history left off, so a restart repeats no alert. Throws only where the history cannot be read.
 */
export async function watchServer(spec: ServerSpec, options: WatchOptions): Promise<void> {
  const { everyMs, rounds = Infinity, signal, onSample, onProblem } = options;
  const history = new HistoryFile(historyKey(spec));
  let baseline = history.read().samples.reduce<Baseline>(baselineAfter, {});
  const reported = new Set<string>();
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      const problem = problemOf(error);
      if (!reported.has(problem.code) && reported.add(problem.code)) onProblem(problem);
      return undefined;
    }
  };

  async function probeOnce(own: AbortSignal): Promise<void> {
    const redactor = new Redactor();
    const observation = await resolveAndObserve(spec, redactor, { ...options, signal: own });
    if (own.aborted) return;
    const report = examine(observation, redactor);
    const sample = sampleOf(observation, report);
    const changes = attempt(() => catalogChanges(observation, history.catalogPath, redactor));
    const alerts = alertsFor(baseline, sample, report, changes ?? []);
    baseline = baselineAfter(baseline, sample);
    attempt(() => history.append(sample, alerts));
    onSample(sample, alerts);
  }

  for (let round = 1; !signal?.aborted; round++) {
    const due = performance.now() + everyMs;
    await withOwnSignal(signal, probeOnce).catch((error: unknown) => signal?.aborted || onProblem(problemOf(error)));
    if (round >= rounds) return;
    await delay(Math.max(0, due - performance.now()), undefined, { signal }).catch(() => undefined);
  }
}
