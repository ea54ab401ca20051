import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { TransportKind } from '#shared/server.ts';

/** Starting a process takes the machine's time; waiting for a remote server does not. */
const TURN_MS: Record<TransportKind, number> = { stdio: 3000, http: 100, sse: 100 };

/** Makes a queue that starts `atOnce` tasks at a time. A task that outlasts its turn runs on, and holds up no other. */
export function takingTurns(atOnce: number): <Result>(turnMs: number, task: () => Promise<Result>) => Promise<Result> {
  const turns = pLimit(atOnce);
  return (turnMs, task) =>
    new Promise((resolve) => {
      void turns(async () => {
        const running = task();
        resolve(running);
        await Promise.race([running.catch(() => undefined), delay(turnMs, undefined, { ref: false })]);
      });
    });
}

const probeTurns = takingTurns(Math.max(4, availableParallelism()));

/** Starts only a few probes at once, so that they do not slow each other into bad marks. */
export function paced<Result>(transport: TransportKind, probe: () => Promise<Result>): Promise<Result> {
  return probeTurns(TURN_MS[transport], probe);
}
