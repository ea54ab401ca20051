import type { ReactElement } from 'react';
import type { Feature } from '#renderer/app/feature.ts';
import { openFiles } from '#renderer/app/files.ts';
import { allServers, selectedServer, useServers } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { openAddServer, openCopyConfig, openFindServers, openWriteToFile, undoChange } from './open.tsx';
import { ServerNotices } from './ServerNotices.tsx';
import { askAgain, useAnswered } from './store.ts';

const TAKES_PASTE = 'input, textarea, [contenteditable], .monaco-editor';

function addPasted(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  const isInField = target instanceof Element && target.closest(TAKES_PASTE);
  if (isInField || document.activeElement?.closest(TAKES_PASTE) || document.querySelector('[role=dialog]')) return;
  // Or the text would also land in the dialog's field, once that has the focus.
  event.preventDefault();
  const paths = [...(clipboardData?.files ?? [])].map((file) => window.sonde.pathOf(file)).filter(Boolean);
  const text = clipboardData?.getData('text/plain');
  if (paths.length > 0) void openFiles(paths);
  else if (text?.trim()) openAddServer(text);
}

/** With no servers yet, the first-run page offers this. */
function FindMore(): ReactElement | null {
  const hasServers = useServers(({ groups }) => allServers(groups).length > 0);
  return hasServers ? (
    <Button variant="link" className="ml-1 self-start" onClick={openFindServers}>
      Find my servers
    </Button>
  ) : null;
}

export const feature: Feature = {
  start: () => document.addEventListener('paste', addPasted),
  commands: () => [
    { id: 'add-server', title: 'Add server', key: 'n', run: () => openAddServer() },
    { id: 'find-servers', title: 'Find my servers', run: openFindServers },
    ...(allServers().length > Number(Boolean(selectedServer()))
      ? [
          {
            id: 'copy-all-configs',
            title: 'Copy a config of all servers',
            run: () => openCopyConfig({ servers: allServers().map(({ id }) => id) }),
          },
        ]
      : []),
    { id: 'undo-config-change', title: "Undo the last change to a client's file", run: undoChange },
  ],
  serverCommands: ({ server }) => [
    { id: 'copy-config', title: 'Copy or install its config', run: () => openCopyConfig({ servers: [server.id] }) },
    ...(useAnswered.getState()[server.id]
      ? [{ id: 'change-values', title: 'Enter its values again', run: () => askAgain(server.id) }]
      : []),
    ...(server.overridden ? [{ id: 'write-to-file', title: 'Write to file', run: () => openWriteToFile(server) }] : []),
  ],
  slots: {
    sidebarActions: () => <Button onClick={() => openAddServer()}>Add server</Button>,
    sidebarSection: FindMore,
    welcome: () => <Button onClick={openFindServers}>Find my servers</Button>,
    serverActions: ({ server }) => (
      <>
        {server.overridden && <Button onClick={() => openWriteToFile(server)}>Write to file</Button>}
        <Button onClick={() => openCopyConfig({ servers: [server.id] })}>Copy config</Button>
      </>
    ),
    serverNotice: ServerNotices,
  },
};
