import { summarizeChanges, type Change } from '#shared/doctor/changes.ts';
import type { Alert, Sample } from '#shared/doctor/monitor.ts';
import { type ProbeReport } from '#shared/doctor/report.ts';
import { someNames } from '#shared/format.ts';

const MAX_CHANGES = 20;
const MAX_SHOWN_TEXT = 2000;

/** What a new sample is compared with. */
export interface Baseline {
  wasUp?: boolean;
  /** When it was last up, so that coming back worse counts as a drop. */
  score?: number;
}

export function baselineAfter(baseline: Baseline, { up, score }: Sample): Baseline {
  return { wasUp: up, score: up ? score : baseline.score };
}

/** One alert for each change of state, and none while a state lasts. */
export function alertsFor(baseline: Baseline, sample: Sample, report: ProbeReport, changes: Change[]): Alert[] {
  const { serverName: server, score, findings } = report;
  const alert = (event: Alert['event'], text: string): Alert => ({
    event,
    server,
    time: new Date(sample.time).toISOString(),
    text,
    score,
  });
  if (!sample.up) return baseline.wasUp === false ? [] : [alert('down', `${server} is down. ${sample.problem}`)];
  const alerts =
    baseline.wasUp === false ? [alert('recovered', `${server} is up again, with a score of ${score}.`)] : [];
  if (score < (baseline.score ?? 0)) {
    const causes = someNames([...new Set(findings.filter(({ points }) => points > 0).map(({ rule }) => rule))]);
    alerts.push(
      alert('score-dropped', `The score of ${server} dropped from ${baseline.score} to ${score}: ${causes}.`),
    );
  }
  if (changes.length > 0) {
    const shown = changes.slice(0, MAX_CHANGES).map((change) => ({
      ...change,
      before: change.before?.slice(0, MAX_SHOWN_TEXT),
      after: change.after?.slice(0, MAX_SHOWN_TEXT),
    }));
    alerts.push({
      ...alert('catalog-changed', `The catalog of ${server} changed: ${summarizeChanges(changes)}.`),
      changes: shown,
    });
  }
  return alerts;
}
