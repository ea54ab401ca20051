import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { sandboxFlags } from '#core/sandbox-flags.ts';
import { homeEnv } from '../../e2e/support/servers.ts';
import { findElectron } from '../../scripts/electron-runtime.ts';
import { outputOf, treeMemoryMiB } from './subject.ts';

export interface ElectronRun {
  page: Page;
  /** From the spawn to the paint of the page's main content. */
  launchMs: number;
  memoryMiB(): number;
  close(): Promise<void>;
}

const UNDISTURBED_MS = 2500;
const MAIN_CONTENT_PAINTED = `new Promise((resolve) => new PerformanceObserver((list) =>
  resolve(performance.timeOrigin + list.getEntries().at(-1).startTime)).observe({ type: 'largest-contentful-paint', buffered: true }))`;

/** Starts an Electron app as a user would, and attaches only once it is up, since a debugger slows a launch. */
export async function runElectron(args: string[], home: string): Promise<ElectronRun> {
  const flags = ['--remote-debugging-port=0', '--password-store=basic', ...sandboxFlags()];
  const { executable } = findElectron();
  const started = performance.timeOrigin + performance.now();
  const child = spawn(executable, [...args, ...flags], { env: { ...process.env, TERM: 'xterm', ...homeEnv(home) } });
  const endpoint = await outputOf(child, /ws:\/\/\S+/);
  await delay(UNDISTURBED_MS);
  const browser = await chromium.connectOverCDP(endpoint);
  const page = browser.contexts()[0]?.pages()[0] as Page;
  return {
    page,
    launchMs: (await page.evaluate<number>(MAIN_CONTENT_PAINTED)) - started,
    memoryMiB: () => treeMemoryMiB(child.pid),
    async close() {
      const exited = once(child, 'exit');
      child.kill();
      await exited;
    },
  };
}
