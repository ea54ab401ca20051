import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import { app } from 'electron';
import type { Problem } from '#shared/problem.ts';
import { programPath } from '#core/paths.ts';
import { crashCounter } from './crash-loop.ts';
import type { EngineThread, Host } from './thread-contract.ts';

const RESOURCE_LIMITS = {
  // By default a burst grows the young generation to tens of megabytes, which it then keeps.
  maxYoungGenerationSizeMb: 16,
  // Electron's heaps share 4 GB, and reaching that ends the whole app. Reaching this ends only the thread.
  maxOldGenerationSizeMb: 2000,
};

function restartProblem({ code, message }: NodeJS.ErrnoException): Problem {
  const cause = code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'ran out of memory' : `stopped (${message})`;
  return {
    code: 'engine-restarted',
    message: `Sonde's engine ${cause} and was started again, so all servers are disconnected.`,
    fix: 'Nothing that was saved is lost. Connect again; the end of the traffic shows which server was busy.',
  };
}

interface Listeners {
  /** A new engine has taken the place of one that stopped. */
  onRestart(problem: Problem): void;
  /** It keeps stopping. */
  onGiveUp(error: Error): void;
}

/**
 * The engine runs off main's own thread, where parsing one large reply would freeze the window.
 * Gives the way to reach whichever engine is running.
 */
export function startEngine(host: Host, { onRestart, onGiveUp }: Listeners): () => BirpcReturn<EngineThread, Host> {
  const isCrashLoop = crashCounter();
  let current = start();

  function start(): BirpcReturn<EngineThread, Host> {
    const worker = new Worker(programPath('engine'), {
      workerData: join(app.getPath('userData'), 'compiled'),
      resourceLimits: RESOURCE_LIMITS,
    });
    // Its pipes have closed with it, which ends its servers.
    worker.once('error', (error: Error) => {
      if (isCrashLoop()) return onGiveUp(error);
      current = start();
      onRestart(restartProblem(error));
    });
    return createBirpc<EngineThread, Host>(host, {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on('message', listener),
      eventNames: ['launch', 'report'],
      timeout: -1,
    });
  }
  return () => current;
}
