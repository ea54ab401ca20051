import type { ReactElement } from 'react';
import { type Command, type Feature, serverCommandsFor, serverTabsFor } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useTraffic } from '#renderer/features/traffic/store.ts';
import { TrafficPanel } from '#renderer/features/traffic/TrafficPanel.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { connectionCommands, editCommands, groupCommands, trySample } from './actions.ts';
import { Overview } from './Overview.tsx';
import { ServerSettings, UnsavedMark } from './ServerSettings.tsx';
import { ServerView } from './ServerView.tsx';
import { Sidebar } from './Sidebar.tsx';
import { allServers, followServers, selectedServer, useSelectedServer, useServers } from './store.ts';
import { Welcome } from './Welcome.tsx';

/** How the page is shared between a server and its traffic. An open frame needs more room than the list alone. */
const LAYOUTS = {
  list: { name: 'traffic', sizes: [undefined, '30%'] },
  frame: { name: 'traffic-frame', sizes: [undefined, '50%'] },
  folded: { name: 'traffic-folded', sizes: [undefined, 38], fixed: true },
  full: { name: 'traffic-full', sizes: [0, undefined], fixed: true },
};

function ServersPage(): ReactElement {
  const server = useSelectedServer();
  const isLoaded = useServers(({ groups }) => groups !== undefined);
  const hasTraffic = useTraffic(({ sources }) => sources.length > 0);
  const showsTraffic = server !== undefined || hasTraffic;
  const layout = useTraffic(({ size, openFrameId }) => {
    if (showsTraffic && size !== 'shared') return size;
    return openFrameId === null ? 'list' : 'frame';
  });
  return (
    <Split name="sidebar" sizes={[250, undefined]}>
      <Sidebar />
      <Split vertical {...LAYOUTS[layout]}>
        <div className={layout === 'full' ? 'hidden' : 'contents'}>
          {server ? <ServerView server={server} /> : isLoaded && <Welcome />}
        </div>
        {showsTraffic && <TrafficPanel />}
      </Split>
    </Split>
  );
}

function ConnectedCount(): ReactElement {
  const total = useServers(({ groups }) => allServers(groups).length);
  const connected = useServers(
    ({ states }) => Object.values(states).filter(({ status }) => status === 'connected').length,
  );
  return <span className="order-first">{total === 0 ? 'No servers yet' : `${connected} of ${total} connected`}</span>;
}

function selectedCommands(): Command[] {
  const props = selectedServer();
  if (!props) return [];
  const { id, spec } = props.server;
  return [
    ...[...connectionCommands(props), ...serverCommandsFor(props), ...editCommands(props)].map((command) => ({
      ...command,
      detail: spec.name,
    })),
    ...serverTabsFor(props).map((tab) => ({
      id: `tab-${tab.id}`,
      title: `Show ${tab.title}`,
      detail: spec.name,
      run: () => showServer(id, tab.id),
    })),
  ];
}

export const feature: Feature = {
  start: followServers,
  pages: [{ id: 'servers', title: 'Servers', order: 0, View: ServersPage }],
  serverTabs: [
    { id: 'overview', title: 'Overview', order: 80, View: Overview },
    { id: 'settings', title: 'Settings', order: 90, Badge: UnsavedMark, View: ServerSettings },
  ],
  commands: () => [
    ...selectedCommands(),
    ...groupCommands(),
    { id: 'sample', title: 'Try the sample server', run: trySample },
    ...allServers().map(({ id, spec }) => ({
      id: `server-${id}`,
      title: `Go to server ${spec.name}`,
      run: () => showServer(id),
    })),
  ],
  slots: { statusBar: ConnectedCount },
};
