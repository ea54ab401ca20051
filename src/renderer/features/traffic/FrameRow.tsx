import clsx from 'clsx';
import type { ReactElement } from 'react';
import type { TrafficRow } from '#shared/contract/traffic.ts';
import { formatBytes, formatDuration } from '#shared/format.ts';

export const ROW_HEIGHT = 24;

const DIRECTIONS = { out: ['→', 'sent'], in: ['←', 'received'], local: ['·', 'note'] };

function clockTime(time: number): string {
  const date = new Date(time);
  return `${date.toTimeString().slice(0, 8)}.${String(date.getMilliseconds()).padStart(3, '0')}`;
}

export function frameLabel({ kind, method, finding }: TrafficRow): string {
  if (kind === 'noise') return finding?.code === 'stdout-noise' ? 'stdout' : 'not JSON-RPC';
  if (kind === 'event' || kind === 'gap') return '';
  return method ?? kind;
}

/** From 1 ms to 10 s, on a log scale. */
const barWidth = (ms: number): string => `${Math.min(100, Math.max(6, Math.log10(ms) * 25))}%`;

/** How a server of an earlier revision answers the first thing that Sonde asks. It is no fault. */
const isDeclinedProbe = ({ method, status }: TrafficRow): boolean =>
  method === 'server/discover' && (status === '-32601' || status === '-32602');

interface Props {
  row: TrafficRow;
  domId: string;
  isOpen: boolean;
  showsSource: boolean;
  onOpen: () => void;
}

export function FrameRow({ row, domId, isOpen, showsSource, onOpen }: Props): ReactElement {
  const { kind, finding, latencyMs } = row;
  const isExpected = isDeclinedProbe(row);
  const failed = row.failed && !isExpected;
  // Such as the 404 of a well-known path that is only tried.
  const isHarmlessRefusal = /^HTTP [45]/.test(row.status ?? '');
  const [arrow, direction] = DIRECTIONS[row.direction];
  const isAside = kind === 'stderr' || row.direction === 'local';
  return (
    <div
      id={domId}
      role="row"
      aria-selected={isOpen}
      onClick={onOpen}
      className={clsx(
        'flex h-6 cursor-default items-center gap-3 px-4 whitespace-nowrap',
        isOpen ? 'bg-selected' : 'hover:bg-panel',
      )}
    >
      <span role="gridcell" className="w-[88px] shrink-0 text-muted @max-md:hidden">
        {clockTime(row.time)}
      </span>
      {showsSource && (
        <span role="gridcell" className="w-24 shrink-0 truncate text-muted @max-xl:w-16">
          {row.source.name}
        </span>
      )}
      <span
        role="gridcell"
        aria-label={direction}
        className={clsx('w-3 shrink-0 font-sans', row.direction === 'out' ? 'text-accent' : 'text-muted')}
      >
        {arrow}
      </span>
      <span
        role="gridcell"
        title={finding?.message}
        className={clsx('min-w-0 flex-1 truncate', finding || kind === 'gap' ? 'text-warn' : isAside && 'text-muted')}
      >
        {frameLabel(row)}{' '}
        <span className={clsx(!finding && !isAside && (kind === 'notification' ? 'text-muted' : 'text-accent'))}>
          {row.subject}
        </span>
      </span>
      <span role="gridcell" className="w-12 shrink-0 truncate text-muted @max-xl:hidden" title={row.rpcId}>
        {row.rpcId && `#${row.rpcId.replaceAll('"', '')}`}
      </span>
      <span
        role="gridcell"
        title={isExpected ? 'As expected of a server from before 2026-07-28' : (finding?.code ?? row.status)}
        className={clsx(
          'w-28 shrink-0 truncate @max-xl:w-20 @max-xl:empty:hidden',
          finding
            ? 'text-warn'
            : failed
              ? 'text-bad'
              : kind === 'notification' || isAside || isExpected || isHarmlessRefusal
                ? 'text-muted'
                : 'text-ok',
        )}
      >
        {finding?.code ?? row.status}
      </span>
      <span role="gridcell" className="w-16 shrink-0 text-right text-muted @max-2xl:hidden">
        {row.direction !== 'local' && formatBytes(row.size)}
      </span>
      <span role="gridcell" className={clsx('w-14 shrink-0 text-right', !finding && !row.status && '@max-xl:hidden')}>
        {latencyMs !== undefined && formatDuration(latencyMs)}
      </span>
      <span aria-hidden className="w-20 shrink-0 @max-4xl:hidden">
        {kind === 'request' && latencyMs !== undefined && (
          <span
            className={clsx('block h-1.5 rounded-full', failed ? 'bg-bad' : 'bg-primary')}
            style={{ width: barWidth(latencyMs) }}
          />
        )}
      </span>
    </div>
  );
}
