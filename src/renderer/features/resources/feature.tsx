import type { CallRecord } from '#shared/contract/calls.ts';
import { formatCount } from '#shared/format.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { setDraft } from '#renderer/app/drafts.ts';
import type { Feature } from '#renderer/app/feature.ts';
import { useNavigation } from '#renderer/app/navigation.ts';
import { useRuns } from '#renderer/features/calls/store.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { openResource, resourceKey, typedUriKey, useSubscriptions } from './store.ts';

/** Until the tab is first shown, nothing needs the subscriptions. */
const ResourcesTab = lazyView(() => {
  onEvent('resources.subscriptions', (all) => useSubscriptions.setState(all, true));
  void api.resources.subscriptions().then((all) => useSubscriptions.setState(all, true));
  return import('./ResourcesTab.tsx');
});

function openRead(call: CallRecord): void {
  setDraft(typedUriKey(call.serverId, call.subject), null);
  useRuns.setState({ [resourceKey(call.serverId, call.subject)]: { status: 'done', call } });
  openResource(call.serverId, { kind: 'resources', uri: call.subject });
}

export const feature: Feature = {
  serverTabs: [
    {
      id: 'resources',
      title: 'Resources',
      order: 20,
      when: ({ state: { identity } }) =>
        identity ? Boolean(identity.capabilities.resources) : useNavigation.getState().serverTab === 'resources',
      Badge: ({ state: { lists } }) =>
        lists.resources && formatCount(lists.resources.count + (lists.resourceTemplates?.count ?? 0)),
      View: ResourcesTab,
    },
  ],
  openCall: { 'resources/read': openRead },
};
