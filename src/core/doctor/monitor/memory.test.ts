import { setTimeout as delay } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { startHttpServer, testSpec } from '../../../../e2e/support/servers.ts';
import { watchServer } from './watch.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

test.each(['stdio', 'http'])('a running monitor lets go of each %s connection', async (transport) => {
  const remote = transport === 'http' ? await startHttpServer('patient', '--http') : undefined;
  const spec = remote ? serverSpec({ name: 'remote', url: remote.url }) : testSpec('patient');
  const [stop, wires] = [new AbortController(), []];
  const options = { everyMs: 0, rounds: 3, signal: stop.signal, onSample() {}, onProblem: expect.unreachable };
  await watchServer(spec, { ...options, onWire: (wire) => wires.push(new WeakRef(wire)) });
  remote?.stop();
  const isKept = async () => {
    // A reference that has just been read keeps its target until the next turn.
    await delay(0);
    collectGarbage();
    return wires.map((wire) => wire.deref() !== undefined);
  };
  await expect.poll(async () => (await isKept()).slice(0, 2), { timeout: 20_000 }).toEqual([false, false]);
  // Until here the signal was alive, as a monitor's is, with whatever it holds on to.
  stop.abort();
});
