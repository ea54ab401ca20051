import type { ReactNode } from 'react';
import { plural } from '#shared/format.ts';
import { Boundary } from '#renderer/app/Boundary.tsx';
import type { Feature, ServerProps } from '#renderer/app/feature.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { followRequests, useRequests } from './store.ts';

const RequestDialog = lazyView(() => import('./RequestDialog.tsx'));
const resume = (): void => useRequests.setState({ isPutOff: false });

function OldestRequest(): ReactNode {
  const request = useRequests(({ waiting, isPutOff }) => (isPutOff ? undefined : waiting[0]));
  return (
    request && (
      <div className="fixed">
        <Boundary key={request.id}>
          <RequestDialog request={request} />
        </Boundary>
      </div>
    )
  );
}

function WaitingCount(): ReactNode {
  const count = useRequests(({ waiting }) => waiting.length);
  return (
    count > 0 && (
      <button type="button" onClick={resume} className="font-medium text-warn hover:underline">
        Answer {plural(count, 'waiting request')}
      </button>
    )
  );
}

function AsksBadge({ server }: ServerProps): ReactNode {
  const asks = useRequests(({ waiting }) => waiting.some(({ serverId }) => serverId === server.id));
  return asks && <Badge tone="warn">asks</Badge>;
}

export const feature: Feature = {
  start: followRequests,
  commands: () =>
    useRequests.getState().waiting.length > 0
      ? [{ id: 'answer', title: 'Answer the waiting request', run: resume }]
      : [],
  slots: { overlay: OldestRequest, statusBar: WaitingCount, serverBadge: AsksBadge },
};
