import { Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Feature, RequestProps } from '#renderer/app/feature.ts';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { IconButton } from '#renderer/ui/Button.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { askToRepeat, copyCommand, type Request } from './actions.tsx';

const HistoryPage = lazyView(() => import('./HistoryPage.tsx'));

function CallMenu({ server, method, subject, params }: RequestProps): ReactElement {
  const request = (): Request => ({ serverId: server.id, method, params: params() });
  return (
    <CommandMenu
      commands={[
        { id: 'repeat-call', title: 'Repeat…', detail: subject, run: async () => askToRepeat(request(), subject) },
        { id: 'copy-call', title: 'Copy as sonde call', detail: subject, run: async () => copyCommand(request()) },
      ]}
    >
      <IconButton icon={Ellipsis} label="More call actions" className="order-last" />
    </CommandMenu>
  );
}

export const feature: Feature = {
  pages: [{ id: 'history', title: 'History', order: 12, View: HistoryPage }],
  slots: { requestActions: CallMenu },
};
