import clsx from 'clsx';
import { type ReactElement, useState } from 'react';
import { clientName } from '#shared/config/client-names.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import {
  CLIENT_STATUS_LABELS,
  COMPATIBILITY_CAVEAT,
  type ClientCompatibility,
  type ClientStatus,
  type ProbeReport,
} from '#shared/doctor/report.ts';
import { formatCount, someNames } from '#shared/format.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { openCopyConfig } from '#renderer/features/configs/open.tsx';
import { WithReport } from '#renderer/features/health/WithReport.tsx';
import { ExternalLink } from '#renderer/ui/content/ExternalLink.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { STATUS_LOOKS } from './looks.ts';
import { Matrix } from './Matrix.tsx';

const ORDER = Object.keys(STATUS_LOOKS) as ClientStatus[];
const VIEWS = [
  { id: 'clients' as const, label: 'By client', command: 'Show compatibility by client' },
  { id: 'tools' as const, label: 'By tool', command: 'Show compatibility by tool' },
];

function Legend(): ReactElement {
  return (
    <>
      {ORDER.map((status) => (
        <span key={status} className="ml-4">
          <span className={clsx('font-semibold', STATUS_LOOKS[status].tone)}>{STATUS_LOOKS[status].sign}</span>{' '}
          {CLIENT_STATUS_LABELS[status]}
        </span>
      ))}
    </>
  );
}

function Reason({ effect, message, tools, source, date }: ClientCompatibility['reasons'][number]): ReactElement {
  const names = showInvisible(someNames(tools));
  return (
    <p className={effect === 'note' ? 'text-muted' : undefined}>
      {message}{' '}
      <span className="inline-flex max-w-full items-baseline gap-1.5 text-muted">
        {names && (
          <span title={names} className="truncate font-mono text-xs">
            {names}
          </span>
        )}{' '}
        <span className="whitespace-nowrap">
          <ExternalLink href={source}>Source</ExternalLink>, {date ?? 'undated'}
        </span>
      </span>
    </p>
  );
}

function ClientRow({
  serverId,
  row,
  total,
}: {
  serverId: string;
  row: ClientCompatibility;
  total: number;
}): ReactElement {
  const { client, status, reasons, survivingTools, hasRules } = row;
  const { sign, tone } = STATUS_LOOKS[status];
  return (
    <tr className="border-t align-baseline *:py-1.5 *:pr-5">
      <th scope="row" className="font-medium whitespace-nowrap">
        {clientName(client)}
      </th>
      <td className={clsx('whitespace-nowrap', tone)}>
        <span aria-hidden className="inline-block w-4">
          {sign}
        </span>
        {CLIENT_STATUS_LABELS[status]}
      </td>
      <td className="whitespace-nowrap">
        {status !== 'unknown' && `${formatCount(survivingTools)} of ${formatCount(total)}`}
      </td>
      <td className="w-full max-w-0 space-y-1 text-sm wrap-anywhere">
        {reasons.map((reason) => (
          <Reason key={reason.message} {...reason} />
        ))}
        {status === 'unknown' && !hasRules && (
          <p className="text-muted">No confirmed rule tells how it treats tools.</p>
        )}
      </td>
      <td>
        <button
          type="button"
          aria-label={`Config for ${clientName(client)}`}
          className="text-sm text-accent hover:underline"
          onClick={() => openCopyConfig({ servers: [serverId], client })}
        >
          Copy…
        </button>
      </td>
    </tr>
  );
}

function Compatibility({ serverId, report }: { serverId: string; report: ProbeReport }): ReactElement {
  const [view, setView] = useState<'clients' | 'tools'>('clients');
  if (!report.compatibility.some(({ hasRules }) => hasRules)) {
    return (
      <EmptyState
        title="Nothing is known"
        hint="The server could not be reached, or its tools could not be listed. The Health tab says why."
      />
    );
  }
  const rows = report.compatibility.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return (
    <Tabs
      label="Compatibility view"
      tabs={VIEWS}
      value={view}
      onChange={setView}
      className="px-4 pt-2"
      aside={<p className="text-sm text-muted">{view === 'tools' ? <Legend /> : COMPATIBILITY_CAVEAT}</p>}
    >
      {view === 'tools' ? (
        <Matrix report={report} />
      ) : (
        <section aria-label="Compatibility by client" tabIndex={0} className="min-h-0 flex-1 overflow-y-auto">
          <table className="w-full text-left">
            <thead className="sticky top-0 bg-canvas text-sm text-muted">
              <tr className="whitespace-nowrap *:pr-5 *:pb-1 *:font-normal">
                <th>Client</th>
                <th>Status</th>
                <th>Tools left</th>
                <th>Why</th>
                <th>Config</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <ClientRow key={row.client} serverId={serverId} row={row} total={report.counts.tools} />
              ))}
            </tbody>
          </table>
        </section>
      )}
    </Tabs>
  );
}

export default function CompatibilityTab(props: ServerProps): ReactElement {
  return <WithReport {...props}>{(report) => <Compatibility serverId={props.server.id} report={report} />}</WithReport>;
}
