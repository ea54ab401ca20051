import clsx from 'clsx';
import type { ReactElement } from 'react';
import type { MonitorState } from '#shared/contract/monitor.ts';
import { showPage } from '#renderer/app/navigation.ts';
import { scoreTone } from '#renderer/features/health/store.ts';
import { allServers, useServers } from '#renderer/features/servers/store.ts';
import { TONE_TEXT, type Tone } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { PageSidebar } from '#renderer/ui/page.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { openAlertSettings } from './open.tsx';
import { MonitorView } from './MonitorView.tsx';
import { useMonitors } from './store.ts';

function standing(state: MonitorState | undefined): { text: string; tone: Tone } {
  if (!state) return { text: 'off', tone: 'muted' };
  if (state.paused) return { text: 'paused', tone: 'warn' };
  if (!state.last) return { text: 'probing', tone: 'muted' };
  return state.last.up
    ? { text: String(state.last.score), tone: scoreTone(state.last.score) }
    : { text: 'down', tone: 'bad' };
}

export default function MonitorPage(): ReactElement {
  const groups = useServers((servers) => servers.groups);
  const { states, selectedId } = useMonitors();
  const servers = allServers(groups);
  const server = servers.find(({ id }) => id === selectedId) ?? servers.find(({ id }) => states[id]) ?? servers[0];
  if (!groups) return <Loading>Reading the servers…</Loading>;
  if (!server) {
    return (
      <EmptyState
        title="No servers to monitor"
        hint="Add a server or open a config. It can then be probed on a schedule, with an alert when it changes."
      >
        <Button onClick={() => showPage('servers')}>Go to Servers</Button>
      </EmptyState>
    );
  }
  return (
    <Split name="monitor" sizes={[250, undefined]}>
      <PageSidebar actions={<Button onClick={openAlertSettings}>Alert settings</Button>}>
        <VirtualList
          label="Servers to monitor"
          items={servers}
          rowHeight={28}
          selectedIndex={servers.indexOf(server)}
          nameOf={({ spec }) => spec.name}
          onSelect={({ id }) => useMonitors.setState({ selectedId: id })}
        >
          {({ id, spec }) => {
            const { text, tone } = standing(states[id]);
            return (
              <div className="flex items-center gap-2">
                <span title={spec.name} className="flex-1 truncate">
                  {spec.name}
                </span>
                <span className={clsx('text-sm', TONE_TEXT[tone])}>{text}</span>
              </div>
            );
          }}
        </VirtualList>
      </PageSidebar>
      <MonitorView key={server.id} server={server} state={states[server.id]} />
    </Split>
  );
}
