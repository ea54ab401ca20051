import { type ReactElement, useState } from 'react';
import type { Assertion, Call } from '#shared/collections/model.ts';
import { asSaved, asTyped } from '#shared/collections/typed.ts';
import { api } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { Field, Input, Select } from '#renderer/ui/Input.tsx';
import { AssertionRows } from './AssertionRows.tsx';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { useCollections, useSelection } from './store.ts';

export interface Source {
  serverId: string;
  serverName: string;
  method: string;
  params: string;
  /** Set for "Save as test". */
  assertions?: Assertion[];
}

export default function SaveDialog({
  source,
  call,
  onClose,
}: {
  source: Source;
  call: Call;
  onClose: () => void;
}): ReactElement {
  const list = useCollections().list?.filter(({ problem }) => !problem) ?? [];
  const [name, setName] = useState(call.target);
  const [path, setPath] = useState(
    () => (list.find((each) => each.path === useSelection.getState().path) ?? list[0])?.path ?? '',
  );
  const [newName, setNewName] = useState(source.serverName);
  const [expect, setExpect] = useState(() => source.assertions?.map(asTyped) ?? []);

  async function save(): Promise<void> {
    const target = path || (await api.collections.create(newName));
    // If adding fails, a second try must not make a second collection.
    setPath(target);
    await api.collections.add({
      path: target,
      serverId: source.serverId,
      request: { ...call, name, server: '', expect: expect.map(asSaved), capture: [] },
    });
    useSelection.setState({ path: target });
    showNote(`Saved to ${list.find((each) => each.path === target)?.name ?? newName}`);
  }

  return (
    <FormDialog
      title={source.assertions ? 'Save as test' : 'Save to a collection'}
      action="Save"
      wide={Boolean(source.assertions)}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name">
        <Input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      <div className="grid auto-cols-fr grid-flow-col gap-2">
        <Field label="Collection">
          <Select value={path} onChange={({ target }) => setPath(target.value)}>
            {list.map((each) => (
              <option key={each.path} value={each.path}>
                {each.name}
              </option>
            ))}
            <option value="">A new collection</option>
          </Select>
        </Field>
        {!path && (
          <Field label="Name of the new collection">
            <Input required pattern=".*\S.*" value={newName} onChange={({ target }) => setNewName(target.value)} />
          </Field>
        )}
      </div>
      {source.assertions && <AssertionRows items={expect} onChange={setExpect} />}
    </FormDialog>
  );
}
