import type { ReactNode } from 'react';
import { withoutTap } from '#shared/tap-entry.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Command, Feature, ServerProps } from '#renderer/app/feature.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { followRecordings, openCapture } from './store.ts';

const RecordingsPage = lazyView(() => import('./RecordingsPage.tsx'));
const WatchDialog = lazyView(() => import('./WatchDialog.tsx'));

function watchCommands({ server: { id, file, spec } }: ServerProps): Command[] {
  if (!file || spec.transport !== 'stdio') return [];
  const watch = !withoutTap(spec);
  const run = (): void => openDialog((close) => <WatchDialog serverId={id} watch={watch} onClose={close} />);
  return [{ id: 'watch-client', title: watch ? 'Watch this client' : 'Stop watching', run }];
}

export const feature: Feature = {
  start: followRecordings,
  pages: [{ id: 'recordings', title: 'Recordings', order: 14, View: RecordingsPage }],
  serverCommands: watchCommands,
  async openFile(path) {
    const isCapture = (await api.tap.kindOf(path)) === 'capture';
    if (isCapture) await openCapture(path);
    return isCapture;
  },
  slots: {
    serverSwitches: (props): ReactNode =>
      watchCommands(props).map(({ id, title, run }) => (
        <Button key={id} variant="chip" onClick={run}>
          {title}
        </Button>
      )),
    serverBadge: ({ server }): ReactNode =>
      withoutTap(server.spec) && <span className="text-sm text-accent">tapped</span>,
  },
};
