import type { Frame } from '#shared/frame.ts';
import type { ServerSpec } from '#shared/server.ts';
import { Link } from '../link.ts';
import type { AuthHooks } from './hooks.ts';
import type { OAuth } from './oauth.ts';

/** Works on a server's stored sign-in, without a word to the server itself. Gives nothing for one that cannot have any. */
export async function withAccount<Result>(
  spec: ServerSpec,
  events: { auth: AuthHooks; onFrame?: (frame: Frame) => void },
  work: (oauth: OAuth) => Promise<Result>,
): Promise<Result | undefined> {
  if (spec.transport === 'stdio') return undefined;
  const link = await Link.open(spec, events);
  try {
    return link.oauth && (await work(link.oauth));
  } finally {
    await link.wire.close();
  }
}
