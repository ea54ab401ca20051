import type { ReactElement, ReactNode } from 'react';
import { isSavable } from '#shared/collections/model.ts';
import { api } from '#renderer/app/api.ts';
import type { Feature, RequestProps, SlotProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { CollectionsPage } from './CollectionsPage.tsx';
import { askForNewCollection, askWhereToSave } from './SaveDialog.tsx';
import { showCollection, useCollections } from './store.ts';

function SaveButton({ server, method, params }: RequestProps): ReactElement {
  const save = async (): Promise<void> =>
    askWhereToSave({ serverId: server.id, serverName: server.spec.name, method, params: params() });
  useCommand({ id: 'save-call', title: 'Save to a collection…', key: 's', run: save });
  return <Button onClick={save}>Save</Button>;
}

function SaveAsTestButton({ call: { id, serverId, serverName, method } }: SlotProps['responseActions']): ReactElement {
  async function save(): Promise<void> {
    const [stored, assertions] = await Promise.all([api.calls.get(id), api.collections.suggest(id)]);
    await askWhereToSave({ serverId, serverName, method, params: stored?.params ?? '{}', assertions });
  }
  useCommand({ id: 'save-as-test', title: 'Save as test…', run: save });
  return (
    <Button variant="chip" onClick={save}>
      Save as test
    </Button>
  );
}

const TESTABLE = new Set(['ok', 'tool-error', 'protocol-error']);

export const feature: Feature = {
  pages: [{ id: 'collections', title: 'Collections', order: 10, View: CollectionsPage }],
  commands: () => [
    { id: 'new-collection', title: 'New collection…', run: askForNewCollection },
    ...(useCollections.getState().list ?? []).map(({ path, name }) => ({
      id: `collection-${path}`,
      title: `Go to collection ${name}`,
      run: () => showCollection(path),
    })),
  ],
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
