import type { ReactElement, ReactNode } from 'react';
import { isSavable } from '#shared/collections/model.ts';
import { api } from '#renderer/app/api.ts';
import {
  type Command,
  commandsMatching,
  type Feature,
  type RequestProps,
  type SlotProps,
} from '#renderer/app/feature.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { askForNewCollection, askWhereToSave } from './open.tsx';
import { loadCollections, showCollection, useCollections } from './store.ts';

const CollectionsPage = lazyView(() => import('./CollectionsPage.tsx'));

function SaveButton({ server, method, params }: RequestProps): ReactElement {
  const save = async (): Promise<void> =>
    askWhereToSave({ serverId: server.id, serverName: server.spec.name, method, params: params() });
  return (
    <CommandButton id="save-call" title="Save to a collection…" shortcut="s" run={save}>
      Save
    </CommandButton>
  );
}

function SaveAsTestButton({ call: { id, serverId, serverName, method } }: SlotProps['responseActions']): ReactElement {
  async function save(): Promise<void> {
    const [stored, assertions] = await Promise.all([api.calls.get(id), api.collections.suggest(id)]);
    await askWhereToSave({ serverId, serverName, method, params: stored?.params ?? '{}', assertions });
  }
  return (
    <CommandButton id="save-as-test" title="Save as test…" variant="chip" run={save}>
      Save as test
    </CommandButton>
  );
}

/** A search, since collections are not read until something needs them. */
async function search(query: string): Promise<Command[]> {
  await loadCollections().catch(() => undefined);
  const commands = (useCollections.getState().list ?? []).map(({ path, name }) => ({
    id: `collection-${path}`,
    title: `Go to collection ${name}`,
    run: () => showCollection(path),
  }));
  return commandsMatching(commands, query);
}

const TESTABLE = new Set(['ok', 'tool-error', 'protocol-error']);

export const feature: Feature = {
  pages: [{ id: 'collections', title: 'Collections', order: 10, View: CollectionsPage }],
  commands: () => [{ id: 'new-collection', title: 'New collection…', run: askForNewCollection }],
  search,
  async openFile(path) {
    const isCollection = (await api.tap.kindOf(path)) === 'collection';
    if (isCollection) showCollection(await api.collections.open(path));
    return isCollection;
  },
  slots: {
    requestActions: (props): ReactNode => isSavable(props.method) && <SaveButton {...props} />,
    responseActions: ({ call }): ReactNode =>
      isSavable(call.method) && TESTABLE.has(call.outcome) && <SaveAsTestButton call={call} />,
  },
};
