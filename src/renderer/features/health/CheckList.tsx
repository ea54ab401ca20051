import type { ReactElement } from 'react';
import { CATEGORIES, groupByRule, pointsOf, type ProbeReport } from '#shared/doctor/report.ts';
import { StatusIcon } from './StatusIcon.tsx';

export function CheckList({ report, onOpen }: { report: ProbeReport; onOpen: (rule: string) => void }): ReactElement {
  const found = new Map(groupByRule(report.findings).map((group) => [group[0].rule, group]));
  return (
    <section aria-label="Checks" tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
      <div className="columns-[19rem]">
        {CATEGORIES.map((category) => (
          <div key={category} className="break-inside-avoid pb-3">
            <h3 className="text-sm font-medium capitalize">{category}</h3>
            <ul>
              {report.checks
                .filter((check) => check.category === category)
                .map(({ rule, title, status }) => {
                  const findings = found.get(rule);
                  const points = pointsOf(findings ?? []);
                  return (
                    <li
                      key={rule}
                      title={status === 'skipped' ? `${rule}: not run` : rule}
                      className="flex items-center gap-2 py-0.5 text-sm"
                    >
                      <StatusIcon status={findings?.[0].severity ?? (status === 'passed' ? 'ok' : 'skipped')} />
                      {findings ? (
                        <button
                          type="button"
                          onClick={() => onOpen(rule)}
                          className="text-left text-accent hover:underline"
                        >
                          {title} {points > 0 && `(−${points})`}
                        </button>
                      ) : (
                        <span className={status === 'skipped' ? 'text-muted' : undefined}>{title}</span>
                      )}
                    </li>
                  );
                })}
            </ul>
          </div>
        ))}
      </div>
    </section>
  );
}
