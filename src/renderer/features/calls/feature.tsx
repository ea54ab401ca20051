import clsx from 'clsx';
import type { ReactNode } from 'react';
import { formatDuration } from '#shared/format.ts';
import type { Feature } from '#renderer/app/feature.ts';
import { Subject } from '#renderer/ui/Subject.tsx';
import { followCalls, openCall, useRecentCalls } from './store.ts';

function RecentCalls(): ReactNode {
  const calls = useRecentCalls();
  return (
    calls.length > 0 && (
      <div role="group" aria-label="Recent calls" className="order-last">
        <p className="flex h-7 items-center px-2 text-xs text-muted">Recent calls</p>
        {calls.map(({ id, subject, serverName, outcome, latencyMs }) => (
          <button
            key={id}
            type="button"
            title={`${subject} on ${serverName}`}
            onClick={() => openCall(id)}
            className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left font-mono text-sm hover:bg-raised"
          >
            <Subject text={subject} className="mr-auto" />
            <span
              className={clsx(
                'shrink-0',
                outcome === 'ok' ? 'text-ok' : outcome === 'cancelled' ? 'text-muted' : 'text-bad',
              )}
            >
              {outcome === 'ok' ? formatDuration(latencyMs) : outcome === 'cancelled' ? outcome : 'error'}
            </span>
          </button>
        ))}
      </div>
    )
  );
}

export const feature: Feature = {
  start: followCalls,
  commands: () =>
    useRecentCalls.getState().map(({ id, subject, serverName }) => ({
      id: `call-${id}`,
      title: 'Show a recent call',
      detail: `${subject} on ${serverName}`,
      run: () => openCall(id),
    })),
  slots: { sidebarSection: RecentCalls },
};
