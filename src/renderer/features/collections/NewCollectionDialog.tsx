import { type ReactElement, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { showCollection } from './store.ts';

export default function NewCollectionDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [name, setName] = useState('');
  return (
    <FormDialog
      title="New collection"
      action="Create"
      disabled={!name.trim()}
      onSubmit={() => api.collections.create(name).then(showCollection)}
      onClose={onClose}
    >
      <Field label="Name" hint="It starts in Sonde’s data folder. Move it to your repository whenever you like.">
        <Input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
    </FormDialog>
  );
}
