import { SondeError } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { stateOf } from '#renderer/features/servers/store.ts';

/** Connects if need be, and says whether to go on: after a stop while the server starts, nothing may be sent. */
export async function connectUnlessStopped(id: string, signal: AbortSignal): Promise<boolean> {
  if (stateOf(id).status !== 'connected') {
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
    await Promise.race([api.servers.connect({ id }), stopped]);
  }
  if (signal.aborted) return false;
  const { status, problem } = stateOf(id);
  if (status !== 'connected')
    throw new SondeError(
      problem ?? {
        code: 'not-connected',
        message: 'The server needs a value or a sign-in before it can start.',
        fix: 'Connect to it on the Servers page.',
      },
    );
  return true;
}
