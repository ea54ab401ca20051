import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';

const TURN_MS = 1000;
const turns = pLimit(Math.max(4, availableParallelism()));

/**
 * Starts only a few probes at once, so that they do not slow each other into bad marks.
 * A probe gives up its turn after a second and runs on, so that a hung server holds up no other.
 */
export function paced<Result>(work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve) => {
    void turns(async () => {
      const running = work();
      resolve(running);
      await Promise.race([running.catch(() => undefined), delay(TURN_MS, undefined, { ref: false })]);
    });
  });
}
