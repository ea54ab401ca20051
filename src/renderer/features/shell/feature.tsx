import { Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { specFromWords } from '#shared/config/command-line.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { allCommands, allPages, type Feature } from '#renderer/app/feature.ts';
import { chooseFiles, openFiles } from '#renderer/app/files.ts';
import { showPage, showServer } from '#renderer/app/navigation.ts';
import { showProblem } from '#renderer/app/toasts.ts';
import { DropZone } from './DropZone.tsx';
import { handleShortcut, shortcutLabel } from './keys.ts';
import { Palette } from './Palette.tsx';
import { Toasts } from './Toasts.tsx';

const openPalette = (): void => openDialog((close) => <Palette onClose={close} />);

/** `sonde -- COMMAND...` run twice shows the same server twice. */
async function showCommand(words: string[], cwd: string): Promise<void> {
  const spec = { ...specFromWords(words), cwd };
  const launchOf = (each: Pick<typeof spec, 'command' | 'args'> & { cwd: string | null }): string =>
    JSON.stringify([each.command, each.args, each.cwd]);
  const known = (await api.servers.all()).groups
    .flatMap(({ servers }) => servers)
    .find((server) => launchOf(server.spec) === launchOf(spec));
  const id = known?.id ?? (await api.servers.add([spec]))[0];
  if (id) showServer(id);
}

function runCommand(id: string): void {
  const command = allCommands().find((each) => each.id === id);
  void command?.run();
}

async function takePending(): Promise<void> {
  const { launches, problems } = await api.app.takePending();
  problems.forEach(showProblem);
  for (const { files, command } of launches) {
    await openFiles(files);
    if (command) await showCommand(command.words, command.cwd);
  }
}

function PaletteButton(): ReactElement {
  return (
    <button
      type="button"
      aria-label="Command palette"
      onClick={openPalette}
      className="order-1 flex h-7 w-80 min-w-0 items-center gap-2 rounded-md border border-edge px-2 text-muted hover:text-ink"
    >
      <Search size={13} aria-hidden className="shrink-0" />
      <span className="flex-1 truncate text-left">Go to a tool, or run a command</span>
      <kbd className="font-sans text-sm whitespace-nowrap">{shortcutLabel('k')}</kbd>
    </button>
  );
}

function Overlays(): ReactElement {
  return (
    <>
      <DropZone />
      <Toasts />
    </>
  );
}

export const feature: Feature = {
  start() {
    window.addEventListener('keydown', handleShortcut, { capture: true });
    onEvent('app.command', runCommand);
    onEvent('app.pending', () => void takePending());
    return takePending();
  },
  commands: () => [
    { id: 'palette', title: 'Command palette', key: 'k', run: openPalette },
    { id: 'open-file', title: 'Open a config, a collection or a capture…', key: 'o', run: chooseFiles },
    ...allPages().map(({ id, title }, index) => ({
      id: `page-${id}`,
      title: `Go to ${title}`,
      key: String(index + 1),
      run: () => showPage(id),
    })),
  ],
  slots: { topBar: PaletteButton, overlay: Overlays },
};
