import { isDeepStrictEqual } from 'node:util';
import type { SavedRequest } from '#shared/collections/model.ts';
import { escapeBraces } from '#shared/collections/variables.ts';
import type { Recording } from '#shared/contract/tap.ts';
import { InputError } from '#shared/problem.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { withoutTap } from '#shared/tap-entry.ts';
import { ExchangeFinder } from '#core/capture/exchanges.ts';
import type { TapSession } from '#core/capture/format.ts';
import { requestFrom } from '#core/capture/to-requests.ts';
import { mapValues } from '#core/config/resolve.ts';
import type { Engine } from '../engine.ts';
import { shelf } from './shelf.ts';

const MAX_REQUESTS = 10_000;

/** The user's own entry for the recorded server, which has the secrets and variables that a recording lacks. */
async function ownEntry(
  { workspace }: Engine,
  name: string,
  session: TapSession | undefined,
): Promise<ServerSpec | undefined> {
  const namesakes = (await workspace.servers()).filter(({ spec }) => spec.name === name);
  const specs = await Promise.all(namesakes.map((server) => workspace.unsealed(server)));
  if (!session) return specs.length === 1 ? specs.map((spec) => withoutTap(spec) ?? spec)[0] : undefined;
  // Where the recording or the entry holds a reference, the two cannot be compared.
  const agrees = (written: string | null | undefined, seen = ''): boolean =>
    written === seen || /\$\{|^~/.test(`${written}${seen}`);
  const fitting = specs
    .flatMap((spec) => withoutTap(spec) ?? [])
    .filter(({ command, args, env }) => {
      const isSameCommand =
        agrees(command, session.command) &&
        args.length === session.args.length &&
        args.every((arg, at) => agrees(arg, session.args[at]));
      return (
        isSameCommand &&
        Object.entries(session.env).every(([key, value]) => !Object.hasOwn(env, key) || agrees(env[key], value))
      );
    });
  const [first] = fitting;
  return first && fitting.every(({ env }) => isDeepStrictEqual(env, first.env))
    ? { ...first, cwd: session.cwd }
    : undefined;
}

/** Makes a test of each answered call, in order, and gives the new collection's path. */
export async function recordingToCollection(
  engine: Engine,
  { id, kind, server, from, session }: Recording & { session?: TapSession },
): Promise<string> {
  const finder = new ExchangeFinder();
  const found: { at: number; request: SavedRequest }[] = [];
  for await (const frame of engine.traffic.matching({ sourceId: id, query: '' })) {
    const exchange = finder.add(server, frame);
    const request = exchange && requestFrom(exchange);
    if (request && found.push({ at: frame.pairId ?? 0, request }) > MAX_REQUESTS) {
      const fix = 'Filter its traffic, export the part that matters, and open that.';
      throw new InputError({
        code: 'too-many-calls',
        message: 'This recording has more than 10,000 calls, which is the limit for a collection.',
        fix,
      });
    }
  }
  if (found.length === 0) {
    const message = 'This recording has no answered tool call, resource read or prompt.';
    throw new InputError({ code: 'no-calls', message, fix: 'Use the server in its client, then try again.' });
  }
  const own = await ownEntry(engine, server, session);
  const recorded =
    session &&
    serverSpec({ name: server, command: session.command, args: session.args, env: session.env, cwd: session.cwd });
  const spec = own ?? (recorded && mapValues(recorded, (text) => escapeBraces(text)));
  const requests = found.toSorted((a, b) => a.at - b.at).map(({ request }) => request);
  // A capture may be anyone's, and so may the command in it.
  return engine
    .part(shelf)
    .create({ name: `${server} from ${from}`, servers: spec ? [spec] : [], requests }, kind === 'tap');
}
