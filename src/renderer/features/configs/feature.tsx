import { Plus, ScanSearch } from 'lucide-react';
import type { Feature } from '#renderer/app/feature.ts';
import { openFiles } from '#renderer/app/files.ts';
import { allServers, selectedServer } from '#renderer/features/servers/store.ts';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { openAddServer, openCopyConfig, openFindServers, openWriteToFile, undoChange } from './open.tsx';
import { ServerNotices } from './ServerNotices.tsx';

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
    ...(server.overridden ? [{ id: 'write-to-file', title: 'Write to file', run: () => openWriteToFile(server) }] : []),
  ],
  slots: {
    sidebarActions: () => (
      <>
        <Button onClick={() => openAddServer()}>
          <Plus size={14} aria-hidden />
          Add server
        </Button>
        <IconButton icon={ScanSearch} label="Find my servers" className="order-last mt-0.5" onClick={openFindServers} />
      </>
    ),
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
