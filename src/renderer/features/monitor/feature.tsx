import type { ReactNode } from 'react';
import { plural } from '#shared/format.ts';
import type { Feature } from '#renderer/app/feature.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { openAlertSettings } from './open.tsx';
import { followMonitors, showMonitor, useMonitors } from './store.ts';

const MonitorPage = lazyView(() => import('./MonitorPage.tsx'));

/** Monitors start servers in the background, so the status bar always owns up to them. */
function MonitorCount(): ReactNode {
  const all = Object.entries(useMonitors(({ states }) => states));
  const troubled = all.filter(([, { paused, last }]) => paused || last?.up === false);
  const [first] = troubled[0] ?? all[0] ?? [];
  return (
    first && (
      <button type="button" className="hover:underline" onClick={() => showMonitor(first)}>
        {plural(all.length, 'monitor')}
        {troubled.length > 0 && <span className="text-bad">, {troubled.length} down or paused</span>}
      </button>
    )
  );
}

export const feature: Feature = {
  start: followMonitors,
  pages: [{ id: 'monitor', title: 'Monitor', order: 20, View: MonitorPage }],
  commands: () => [{ id: 'alert-settings', title: 'Alert settings…', run: openAlertSettings }],
  serverCommands: ({ server }) => [{ id: 'monitor', title: 'Monitor…', run: () => showMonitor(server.id) }],
  slots: { statusBar: MonitorCount },
};
