import type { CallRequest } from '#shared/contract/calls.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { showNote } from '#renderer/app/toasts.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';

export type Request = Omit<CallRequest, 'id'>;

const RepeatDialog = lazyView(() => import('./RepeatDialog.tsx'));

export function askToRepeat(request: Request, subject: string): void {
  openDialog((close) => <RepeatDialog request={request} subject={subject} onClose={close} />);
}

export async function copyCommand(request: Request): Promise<void> {
  const blanks = await api.history.copyCommand(request);
  showNote(blanks.length > 0 ? `Copied. Fill in ${blanks.join(', ')}` : 'Copied');
}
