import type { SavedRequest } from '#shared/collections/model.ts';
import type { Recording } from '#shared/contract/tap.ts';
import { InputError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { ExchangeFinder } from '#core/capture/exchanges.ts';
import type { TapSession } from '#core/capture/format.ts';
import { requestFrom } from '#core/capture/to-requests.ts';
import type { Engine } from '../engine.ts';
import { recordedServer, serverNamedBy } from './recorded-server.ts';
import { shelf } from '../collections/shelf.ts';

const MAX_REQUESTS = 10_000;

/** Makes a test of each answered call, in order, and gives the new collection's path. */
export async function recordingToCollection(
  engine: Engine,
  recording: Recording & { session?: TapSession },
): Promise<string> {
  const { id, kind, from, session } = recording;
  // An export names a tap's traffic after the client too.
  const server = recording.server.replace(/^.* → /, '');
  const finder = new ExchangeFinder();
  const found: { at: number; request: SavedRequest }[] = [];
  let named: ServerSpec | undefined;
  for await (const frame of engine.traffic.matching({ sourceId: id, query: '' })) {
    named ??= serverNamedBy(frame);
    const exchange = finder.add(server, frame);
    const request = exchange && requestFrom(exchange);
    if (request && found.push({ at: frame.pairId ?? 0, request }) > MAX_REQUESTS) {
      const message = 'This recording has more than 10,000 calls, which is the limit for a collection.';
      throw new InputError({
        code: 'too-many-calls',
        message,
        fix: 'Filter its traffic, export the part that matters, and open that.',
      });
    }
  }
  if (found.length === 0) {
    const message = 'This recording has no answered tool call, resource read or prompt.';
    throw new InputError({ code: 'no-calls', message, fix: 'Use the server in its client, then try again.' });
  }
  const spec = await recordedServer(engine.workspace, server, session, named);
  const requests = found.toSorted((a, b) => a.at - b.at).map(({ request }) => request);
  // A capture may be anyone's, and so may the command in it.
  return engine
    .part(shelf)
    .create(
      { name: `${server} from ${from.replace(/\.jsonl$/, '')}`, servers: spec ? [spec] : [], requests },
      kind === 'tap',
    );
}
