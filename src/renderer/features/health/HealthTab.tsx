import clsx from 'clsx';
import { type ReactElement, useState } from 'react';
import { reportFacts, summarizeFindings, type ProbeReport } from '#shared/doctor/report.ts';
import { formatCount } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { TONE_TEXT } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Checkbox } from '#renderer/ui/Input.tsx';
import { Spinner } from '#renderer/ui/states.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { CheckList } from './CheckList.tsx';
import { Findings } from './Findings.tsx';
import { runProbe, saveReport, scoreTone, showFindings, useCallsReadOnly, useHealth } from './store.ts';
import { ToolVerdicts } from './ToolVerdicts.tsx';
import { WithReport } from './WithReport.tsx';

const DEPTHS: Record<ProbeReport['depth'], string> = {
  passive: 'from connecting alone',
  full: 'full probe',
  calls: 'full probe, with read-only calls',
};

function Summary({ serverId, report }: { serverId: string; report: ProbeReport }): ReactElement {
  const { isProbing } = useHealth(serverId);
  const callReadOnly = useCallsReadOnly((all) => all[serverId] ?? false);
  const toggleCalls = (): void => useCallsReadOnly.setState({ [serverId]: !callReadOnly });
  useCommand({
    id: 'probe-calls',
    title: `${callReadOnly ? 'Do not call' : 'Call'} read-only tools in a full probe`,
    run: toggleCalls,
  });
  const { score, findings, depth } = report;
  const facts = reportFacts(report).slice(2).join(' · ');
  return (
    <div className="flex shrink-0 items-center gap-2 px-4 py-2">
      <output
        aria-label="Health score"
        className={clsx('text-[28px] leading-none font-semibold', TONE_TEXT[scoreTone(score)])}
      >
        {score}
      </output>
      <div className="ml-1 min-w-0 flex-1">
        <p className="truncate">
          <span className="inline-block font-medium first-letter:uppercase">{summarizeFindings(findings)}</span>
          <span className="text-muted">{` · ${DEPTHS[depth]}`}</span>
        </p>
        <p className="truncate text-sm text-muted" title={facts}>
          {facts}
        </p>
      </div>
      {isProbing && <Spinner />}
      <Checkbox label="Call read-only tools" checked={callReadOnly} onChange={toggleCalls} />
      <Button
        variant={depth === 'passive' && !isProbing ? 'primary' : 'plain'}
        className="ml-1 w-28"
        onClick={() => (isProbing ? api.doctor.cancel(serverId) : runProbe(serverId))}
      >
        {isProbing ? 'Cancel probe' : 'Run full probe'}
      </Button>
      <Button onClick={() => saveReport(serverId)}>Save report</Button>
    </div>
  );
}

function Report({ serverId, report }: { serverId: string; report: ProbeReport }): ReactElement {
  const [view, setView] = useState<'findings' | 'tools' | 'checks'>('findings');
  const { findings, tools, checks } = report;
  const narrowTo = (filter: string): void => {
    showFindings(serverId, filter);
    setView('findings');
  };
  const tabs = [
    { id: 'findings' as const, label: `Findings ${formatCount(findings.length)}`, command: 'Show the findings' },
    { id: 'tools' as const, label: `Verdicts ${formatCount(tools.length)}`, command: 'Show the verdict on each tool' },
    {
      id: 'checks' as const,
      label: `Checks ${checks.filter(({ status }) => status !== 'skipped').length}`,
      command: 'Show the checks',
    },
  ];
  return (
    <>
      <Summary serverId={serverId} report={report} />
      <Tabs label="Report" tabs={tabs} value={view} onChange={setView} className="px-4">
        {view === 'findings' && <Findings serverId={serverId} report={report} />}
        {view === 'tools' && <ToolVerdicts tools={tools} onOpen={narrowTo} />}
        {view === 'checks' && <CheckList report={report} onOpen={narrowTo} />}
      </Tabs>
    </>
  );
}

export default function HealthTab(props: ServerProps): ReactElement {
  return <WithReport {...props}>{(report) => <Report serverId={props.server.id} report={report} />}</WithReport>;
}
