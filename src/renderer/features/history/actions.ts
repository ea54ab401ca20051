import type { CallRequest } from '#shared/contract/calls.ts';
import { SondeError } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { stateOf } from '#renderer/features/servers/store.ts';

export type Request = Omit<CallRequest, 'id'>;

export async function ensureConnected(id: string): Promise<void> {
  if (stateOf(id).status !== 'connected') await api.servers.connect({ id });
  const { status, problem } = stateOf(id);
  if (status !== 'connected')
    throw new SondeError(
      problem ?? {
        code: 'not-connected',
        message: 'The server needs a value or a sign-in before it can start.',
        fix: 'Connect to it on the Servers page.',
      },
    );
}

export async function copyCommand(request: Request): Promise<void> {
  const blanks = await api.history.copyCommand(request);
  showNote(blanks.length > 0 ? `Copied. Fill in ${blanks.join(', ')}` : 'Copied');
}
