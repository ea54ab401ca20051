import { rmSync } from 'node:fs';
import { App } from '../e2e/support/app.ts';

/** Gives `work` the tests' driver for the real app, in a scratch home, and cleans up after it. */
export async function withApp<Result>(work: (app: App) => Promise<Result>): Promise<Result> {
  const app = new App();
  try {
    return await work(app);
  } finally {
    await app.electron?.close();
    rmSync(app.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
