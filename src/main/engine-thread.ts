import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { app } from 'electron';
import { programPath } from '#core/paths.ts';
import type { EngineThread, Host } from './thread-contract.ts';

/** The engine runs off main's own thread, where parsing one large reply would freeze the window. */
export function startEngine(host: Host, onCrash: (error: Error) => void): BirpcReturn<EngineThread, Host> {
  const worker = new Worker(programPath('engine'), {
    workerData: join(app.getPath('userData'), 'compiled'),
    // By default a burst grows the young generation to tens of megabytes, which it then keeps.
    resourceLimits: { maxYoungGenerationSizeMb: 16 },
  });
  worker.on('error', onCrash);
  return createBirpc<EngineThread, Host>(host, {
    post: (message) => worker.postMessage(message),
    on: (listener) => void worker.on('message', listener),
    eventNames: ['launch'],
    timeout: -1,
  });
}
