import { asObject } from '#shared/catalog.ts';
import type { CallRecord } from '#shared/contract/calls.ts';
import { formatCount } from '#shared/format.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { setDraft } from '#renderer/app/drafts.ts';
import type { Feature } from '#renderer/app/feature.ts';
import { showServer, useNavigation } from '#renderer/app/navigation.ts';
import { useRuns } from '#renderer/features/calls/store.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { promptKey, useOpenPrompts } from './store.ts';

function openPromptCall(call: CallRecord, params: string): void {
  const key = promptKey(call.serverId, call.subject);
  const given = Object.entries(asObject(asObject(tryParseJson(params)).arguments));
  setDraft(
    key,
    given.map(([name, value]) => [name, String(value)]),
    () => params,
  );
  useRuns.setState({ [key]: { status: 'done', call } });
  useOpenPrompts.setState({ [call.serverId]: call.subject });
  showServer(call.serverId, 'prompts');
}

export const feature: Feature = {
  serverTabs: [
    {
      id: 'prompts',
      title: 'Prompts',
      order: 30,
      when: ({ state: { identity } }) =>
        identity ? Boolean(identity.capabilities.prompts) : useNavigation.getState().serverTab === 'prompts',
      Badge: ({ state }) => state.lists.prompts && formatCount(state.lists.prompts.count),
      View: lazyView(() => import('./PromptsTab.tsx')),
    },
  ],
  openCall: { 'prompts/get': openPromptCall },
};
