import { Ellipsis } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { create } from 'zustand';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { Boundary } from '#renderer/app/Boundary.tsx';
import { serverCommandsFor, type ServerProps, serverTabsFor } from '#renderer/app/feature.ts';
import { showServer, useNavigation } from '#renderer/app/navigation.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useRecentCalls } from '#renderer/features/calls/store.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { Menu } from '#renderer/ui/Menu.tsx';
import { PageHeader } from '#renderer/ui/page.tsx';
import { ProblemView, Spinner } from '#renderer/ui/states.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { connectionCommands, editCommands } from './actions.ts';
import { LaunchLine } from './LaunchLine.tsx';
import { useServerState } from './store.ts';

function Header(props: ServerProps): ReactElement {
  const { server, state } = props;
  const badges = (
    <>
      <Badge>{state.status === 'connected' ? state.transport : server.spec.transport}</Badge>
      {state.status === 'connected' && <Badge>{state.identity?.protocolVersion}</Badge>}
      {server.overridden && <Badge tone="accent">edited here</Badge>}
      {state.outdated && <Badge tone="warn">changed: restart to apply</Badge>}
      {state.status === 'connecting' && <Spinner />}
    </>
  );
  return (
    <PageHeader title={server.spec.name} detail={badges}>
      <Slot name="serverActions" {...props} />
      {connectionCommands(props).map(({ id, title, run }, index, all) => (
        // Keyed from the end, so that Connect keeps the focus as it turns into Disconnect.
        <Button key={all.length - index} variant={id === 'connect' ? 'primary' : 'plain'} onClick={run}>
          {title}
        </Button>
      ))}
      <Menu
        items={[
          ...serverCommandsFor(props),
          ...editCommands(props).map((command, index) => ({ ...command, startsGroup: index === 0 })),
        ]}
      >
        <IconButton icon={Ellipsis} label="More actions" />
      </Menu>
    </PageHeader>
  );
}

function Failure({ server: { id }, state: { problem } }: ServerProps): ReactNode {
  // A call that it ended shows the same details under Response.
  const endedCall = useRecentCalls(([last]) => last?.serverId === id && last.problem?.message === problem?.message);
  return problem && <ProblemView problem={problem} foldDetails={endedCall} />;
}

/** The message last dismissed, by server id. */
const useDismissed = create<Record<string, string | undefined>>(() => ({}));

/** The server works in spite of it, so it need not keep its room. */
function Warning({ server: { id }, state: { warning } }: ServerProps): ReactNode {
  const dismissed = useDismissed((messages) => messages[id]);
  if (!warning || warning.message === dismissed) return null;
  const dismiss = (): void => useDismissed.setState({ [id]: warning.message });
  return <ProblemView problem={{ ...warning, details: undefined }} tone="warn" onDismiss={dismiss} />;
}

export function ServerView({ server }: { server: WorkspaceServer }): ReactElement {
  const state = useServerState(server.id);
  const props = { server, state };
  const tabs = serverTabsFor(props);
  const tabId = useNavigation(({ serverTab }) => serverTab);
  const tab = tabs.find(({ id }) => id === tabId) ?? tabs[0];
  const items = tabs.map(({ id, title, Badge: Count }) => ({
    id,
    label: (
      <>
        {title} {Count && <Count {...props} />}
      </>
    ),
  }));
  return (
    <>
      <Header {...props} />
      <LaunchLine spec={server.spec} isStarted={state.status === 'connected' && !state.outdated} />
      <div className="flex max-h-[45%] shrink-0 flex-col gap-2 overflow-y-auto px-4 pt-2 pb-1 empty:hidden">
        <Failure {...props} />
        <Warning {...props} />
        <Slot name="serverNotice" {...props} />
      </div>
      <Tabs
        label="Server"
        variant="line"
        tabs={items}
        value={tab?.id ?? ''}
        onChange={(id) => showServer(server.id, id)}
        aside={
          // In a narrow window the menu alone has these.
          <div className="flex gap-1.5 py-1 empty:hidden max-[1220px]:hidden">
            <Slot name="serverSwitches" {...props} />
          </div>
        }
      >
        <Boundary key={`${server.id}/${tab?.id}`}>{tab && <tab.View {...props} />}</Boundary>
      </Tabs>
    </>
  );
}
