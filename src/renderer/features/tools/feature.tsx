import type { ReactElement } from 'react';
import { formatCount } from '#shared/format.ts';
import type { Command, Feature, ServerProps } from '#renderer/app/feature.ts';
import { useNavigation } from '#renderer/app/navigation.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { ResponsePane } from '#renderer/features/calls/ResponsePane.tsx';
import { EntryList, NothingChosen } from '#renderer/features/servers/EntryList.tsx';
import { NotConnected } from '#renderer/features/servers/NotConnected.tsx';
import { selectedServer } from '#renderer/features/servers/store.ts';
import { Split } from '#renderer/ui/Split.tsx';
import { CallTabs } from './CallTabs.tsx';
import { duplicateTab, openToolCall } from './inputs.ts';
import { activeTab, closeTab, moveAlongTabs, NO_TABS, openTool, useTabs } from './tabs.ts';
import { ToolEditor } from './ToolEditor.tsx';

function ToolsTab(props: ServerProps): ReactElement {
  const { server, state } = props;
  const { tabs, active } = useTabs((all) => all[server.id] ?? NO_TABS);
  const tab = tabs.find(({ key }) => key === active);
  if (!state.lists.tools && !tab) return <NotConnected state={state} what="its tools" />;
  return (
    <Split name="tools" sizes={[232, undefined]}>
      <EntryList
        {...props}
        kinds={['tools']}
        noun="tools"
        selectedKey={tab?.tool}
        onSelect={(tool) => openTool(server.id, tool)}
        badge={({ key }) => <Slot name="toolBadge" serverId={server.id} tool={key} />}
      />
      {tab ? (
        <>
          <CallTabs serverId={server.id} tabs={tabs} active={tab} />
          <Split name="call" sizes={['48%', '52%']}>
            <ToolEditor key={tab.key} {...props} tab={tab} />
            <ResponsePane runKey={tab.key} hint="Fill in the arguments, and run the tool." />
          </Split>
        </>
      ) : (
        <NothingChosen
          noun="tool"
          state={state}
          kinds={['tools']}
          hint="Its form, its result and its traffic show side by side."
        />
      )}
    </Split>
  );
}

function commands(): Command[] {
  const serverId = selectedServer()?.server.id;
  const tab = serverId && useNavigation.getState().serverTab === 'tools' ? activeTab(serverId) : undefined;
  if (!serverId || !tab) return [];
  return [
    {
      id: 'duplicate-tab',
      title: 'Duplicate this tab',
      detail: tab.tool,
      key: 'd',
      run: () => duplicateTab(serverId, tab),
    },
    { id: 'close-tab', title: 'Close this tab', detail: tab.tool, key: 'w', run: () => closeTab(serverId, tab.key) },
    { id: 'next-tab', title: 'Go to the next tab', key: ']', run: () => moveAlongTabs(serverId, 1) },
    { id: 'previous-tab', title: 'Go to the previous tab', key: '[', run: () => moveAlongTabs(serverId, -1) },
  ];
}

export const feature: Feature = {
  serverTabs: [
    {
      id: 'tools',
      title: 'Tools',
      order: 10,
      View: ToolsTab,
      Badge: ({ state }) => state.lists.tools && formatCount(state.lists.tools.count),
    },
  ],
  openCall: { 'tools/call': openToolCall },
  commands,
};
