import { callOf } from '#shared/collections/model.ts';
import { InputError } from '#shared/problem.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import type { Source } from './SaveDialog.tsx';
import { loadCollections } from './store.ts';

const NewCollectionDialog = lazyView(() => import('./NewCollectionDialog.tsx'));
const SaveDialog = lazyView(() => import('./SaveDialog.tsx'));

export async function askWhereToSave(source: Source): Promise<void> {
  const call = callOf(source.method, source.params);
  if (!call)
    throw new InputError({
      code: 'cannot-save',
      message: 'A collection holds tool calls, resource reads and prompts.',
      fix: 'Fill in the name or URI first.',
    });
  await loadCollections();
  openDialog((close) => <SaveDialog source={source} call={call} onClose={close} />);
}

export function askForNewCollection(): void {
  openDialog((close) => <NewCollectionDialog onClose={close} />);
}
