import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { TransportKind } from '#shared/server.ts';

/** Starting a process takes the machine's time; waiting for a remote server does not. */
const TURN_MS: Record<TransportKind, number> = { stdio: 1000, http: 100, sse: 100 };
const turns = pLimit(Math.max(4, availableParallelism()));

/**
 * Starts only a few probes at once, so that they do not slow each other into bad marks.
 * A probe gives up its turn soon and runs on, so that a hung server holds up no other.
 */
export function paced<Result>(transport: TransportKind, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve) => {
    void turns(async () => {
      const running = work();
      resolve(running);
      await Promise.race([running.catch(() => undefined), delay(TURN_MS[transport], undefined, { ref: false })]);
    });
  });
}
