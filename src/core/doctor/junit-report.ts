import { groupByRule, type Finding, type ProbeReport } from '#shared/doctor/report.ts';
import { junitXml, type JunitCase, type JunitSuite } from '../junit.ts';

function describe({ severity, tool, message, fix, evidence }: Finding): string {
  const place = [tool, evidence.pointer].filter(Boolean).join(' ');
  return [`${severity}: ${place ? `${place}: ` : ''}${message}`, evidence.excerpt, `Fix: ${fix}`]
    .filter(Boolean)
    .join('\n');
}

function suiteOf({ serverName, score, findings, checks }: ProbeReport, minScore: number): JunitSuite {
  const byRule = new Map(groupByRule(findings).map((group) => [group[0].rule, group]));
  const cases = checks.map(({ rule, title, status }): JunitCase => {
    const name = `${rule}: ${title}`;
    const [gravest, ...others] = byRule.get(rule) ?? [];
    if (!gravest) return { name, skipped: status === 'skipped' ? 'It does not apply to this probe.' : undefined };
    const details = [gravest, ...others].map(describe).join('\n\n');
    return gravest.severity === 'error'
      ? { name, failure: { message: gravest.message, details } }
      : { name, output: details };
  });
  const failure = score < minScore ? { message: `The score is ${score}.` } : undefined;
  const gate = minScore > 0 ? [{ name: `score: At least ${minScore}`, failure }] : [];
  return { name: serverName, properties: { score }, cases: [...cases, ...gate] };
}

/** One suite for each server and one case for each check. A case fails exactly where the command exits with 1. */
export function probeJunit(reports: ProbeReport[], minScore: number): string {
  return junitXml(reports.map((report) => suiteOf(report, minScore)));
}
