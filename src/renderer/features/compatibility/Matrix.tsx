import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactElement, useMemo, useRef } from 'react';
import { clientName } from '#shared/config/client-names.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import {
  CLIENT_STATUS_LABELS,
  toolStatuses,
  type ClientCompatibility,
  type ProbeReport,
} from '#shared/doctor/report.ts';
import { EmptyState } from '#renderer/ui/states.tsx';
import { STATUS_LOOKS } from './looks.ts';

const ROW_HEIGHT = 24;

function explain({ client, reasons }: ClientCompatibility, tool: string): string {
  const own = reasons.filter(({ effect, tools }) => effect === 'fatal' || tools.length === 0 || tools.includes(tool));
  return [`${tool} in ${clientName(client)}`, ...own.map(({ message }) => message)].join('\n');
}

/** Every tool against every client. A cell's reasons show on hover, and all of them under "By client". */
export function Matrix({ report: { tools, compatibility } }: { report: ProbeReport }): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  // Clients of which nothing is known go last, so that their question marks do not split the answers.
  const columns = useMemo(
    () =>
      compatibility
        .toSorted((a, b) => Number(b.hasRules) - Number(a.hasRules))
        .map((column) => ({ column, statusOf: toolStatuses(column) })),
    [compatibility],
  );
  const virtualizer = useVirtualizer({
    count: tools.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  if (tools.length === 0) return <EmptyState title="No tools" hint="The server lists none." />;
  const gridTemplateColumns = `minmax(9rem, 3fr) repeat(${columns.length}, minmax(2.8rem, 1fr))`;
  return (
    <div
      ref={scroller}
      role="table"
      aria-label="Compatibility by tool"
      aria-rowcount={tools.length + 1}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto contain-strict"
    >
      <div
        role="row"
        aria-rowindex={1}
        style={{ gridTemplateColumns }}
        className="sticky top-0 z-10 grid min-w-fit items-end border-b bg-canvas pb-1 text-center text-[10px] leading-3 tracking-tight text-muted"
      >
        <span role="columnheader" className="text-left text-sm">
          Tool
        </span>
        {columns.map(({ column: { client } }) => (
          <span key={client} role="columnheader" className="mx-auto w-min">
            {clientName(client)}
          </span>
        ))}
      </div>
      <div role="rowgroup" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const name = tools[index]?.name ?? '';
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              style={{ gridTemplateColumns, top: start, height: ROW_HEIGHT }}
              className="absolute inset-x-0 grid items-center border-b text-center hover:bg-panel"
            >
              <span role="rowheader" title={name} className="truncate text-left font-mono text-sm">
                {showInvisible(name)}
              </span>
              {columns.map(({ column, statusOf }) => {
                const status = statusOf(name);
                return (
                  <span
                    key={column.client}
                    role="cell"
                    aria-label={CLIENT_STATUS_LABELS[status]}
                    // Worked out on hover, since it searches the lists of every reason.
                    onPointerEnter={({ currentTarget }) => currentTarget.setAttribute('title', explain(column, name))}
                    className={clsx('font-semibold', STATUS_LOOKS[status].tone)}
                  >
                    {STATUS_LOOKS[status].sign}
                  </span>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}
