import { SEVERITIES, type Category, type Finding } from '#shared/doctor/report.ts';
import type { CheckInfo, Hit } from './checks/check.ts';

export interface CheckOutcome {
  check: CheckInfo & { category: Category };
  hits: Hit[];
}

/**
 * The score is 100 less each check's points, up to that check's own limit, and never below 0. Nothing is a ratio, so
 * taking a finding away can never cost points. Each finding carries what was really charged for it.
 */
export function scoreFindings(outcomes: CheckOutcome[]): { score: number; findings: Finding[] } {
  let score = 100;
  const findings = outcomes.flatMap(({ check, hits }) => {
    let allowance = check.most ?? check.points;
    const rank = (hit: Hit): number => SEVERITIES.indexOf(hit.severity ?? check.severity);
    return hits
      .toSorted((a, b) => rank(a) - rank(b))
      .map((hit): Finding => {
        const points = Math.min(hit.points ?? check.points, allowance, score);
        allowance -= points;
        score -= points;
        return {
          rule: check.id,
          severity: hit.severity ?? check.severity,
          tool: hit.tool ?? null,
          message: hit.message,
          fix: hit.fix || check.fix,
          category: check.category,
          points,
          evidence: { frameId: hit.frameId, pointer: hit.pointer, excerpt: hit.excerpt || undefined },
          spec: check.spec,
        };
      });
  });
  return { score, findings: findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)) };
}
