import { type ReactElement, useMemo, useState } from 'react';
import { showInvisible } from '#shared/doctor/invisible.ts';
import type { Finding, ProbeReport } from '#shared/doctor/report.ts';
import { plural } from '#shared/format.ts';
import { CommandChip } from '#renderer/app/CommandChip.tsx';
import { openTool } from '#renderer/features/tools/tabs.ts';
import { SCOPE, showTraffic } from '#renderer/features/traffic/store.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { ExternalLink } from '#renderer/ui/content/ExternalLink.tsx';
import { Input } from '#renderer/ui/Input.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { StatusIcon } from './StatusIcon.tsx';
import { useFindingFilters } from './store.ts';

function FindingDetail({ serverId, finding }: { serverId: string; finding: Finding }): ReactElement {
  const { rule, severity, tool, message, fix, points, spec, evidence } = finding;
  const { frameId, pointer, excerpt } = evidence;
  return (
    <section
      aria-label="Finding"
      tabIndex={0}
      className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto pb-2 pl-4 wrap-anywhere"
    >
      <div className="flex min-h-7 shrink-0 items-center gap-2">
        <StatusIcon status={severity} />
        <h3 className="font-mono text-sm font-semibold">{rule}</h3>
        {points > 0 && <Badge>costs {plural(points, 'point')}</Badge>}
        <span className="flex-1" />
        {tool !== null && (
          <CommandChip
            id="finding-tool"
            title="Open the finding's tool"
            label="Open tool"
            run={() => openTool(serverId, tool)}
          />
        )}
        {frameId !== undefined && (
          <CommandChip
            id="finding-frame"
            title="Show the finding's frame"
            label="Show frame"
            run={() => showTraffic({ scope: SCOPE.selected, query: '', openFrameId: frameId })}
          />
        )}
      </div>
      <p>
        {tool !== null && <span className="font-mono text-sm">{showInvisible(tool)}: </span>}
        {showInvisible(message)}
      </p>
      {(pointer || excerpt) && (
        <pre className="shrink-0 rounded-md border bg-field p-2 font-mono text-sm whitespace-pre-wrap">
          {showInvisible([pointer, excerpt].filter(Boolean).join('\n'))}
        </pre>
      )}
      <p>
        <span className="font-medium">Fix: </span>
        {fix} {spec && <ExternalLink href={spec}>Specification</ExternalLink>}
      </p>
    </section>
  );
}

export function Findings({ serverId, report }: { serverId: string; report: ProbeReport }): ReactElement {
  const filter = useFindingFilters((filters) => filters[serverId] ?? '');
  const [chosen, setChosen] = useState<Finding>();
  const findings = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    return report.findings.filter(({ rule, tool, severity, message }) =>
      `${severity} ${rule} ${tool ?? ''} ${message}`.toLowerCase().includes(wanted),
    );
  }, [report, filter]);
  if (report.findings.length === 0) {
    const hint =
      report.depth === 'passive'
        ? 'A full probe also tries its error handling, its latency and its exit.'
        : 'It passed every check that applies.';
    return <EmptyState title="No problems found" hint={hint} />;
  }
  const index = Math.max(0, findings.indexOf(chosen as Finding));
  const finding = findings[index];
  return (
    <Split name="findings" sizes={['50%', '50%']}>
      <>
        <Input
          type="search"
          aria-label="Filter findings"
          placeholder="Filter by tool, rule or severity"
          className="mr-2 mb-1 shrink-0"
          value={filter}
          onChange={({ target }) => useFindingFilters.setState({ [serverId]: target.value })}
        />
        {finding && (
          <div className="-ml-2 flex min-h-0 flex-1 flex-col">
            <VirtualList
              label="Findings"
              items={findings}
              rowHeight={28}
              selectedIndex={index}
              onSelect={setChosen}
              nameOf={({ rule, tool }) => (tool ? `${rule} ${tool}` : rule)}
            >
              {({ severity, tool, message, points }) => (
                <div className="flex items-center gap-2">
                  <StatusIcon status={severity} />
                  {tool !== null && (
                    <span className="max-w-2/5 shrink-0 truncate font-mono text-sm">{showInvisible(tool)}</span>
                  )}
                  <span className="flex-1 truncate text-muted">{showInvisible(message)}</span>
                  {points > 0 && <span className="text-sm">−{points}</span>}
                </div>
              )}
            </VirtualList>
          </div>
        )}
      </>
      {finding ? <FindingDetail serverId={serverId} finding={finding} /> : <EmptyState title="No finding matches" />}
    </Split>
  );
}
