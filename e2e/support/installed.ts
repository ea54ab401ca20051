import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import crossSpawn from 'cross-spawn';
import type { App } from './app.ts';

export const SANDBOX = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Runs a program to its end. `.cmd` files work too. */
export async function runProgram(command: string, args: string[], options: { env?: object; cwd?: string } = {}) {
  const env = { ...process.env, FORCE_COLOR: undefined, ...options.env };
  const child = crossSpawn(command, args, { cwd: options.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name]!.on('data', (chunk) => (output[name] += chunk));
  const [status] = await once(child, 'close');
  return { status, ...output };
}

/** Drives the page of an app from `launchPlainly`. Closing the returned browser only lets go of it. */
export async function attach(app: App, timeout = 60_000) {
  const portFile = join(app.env.SONDE_HOME, 'window/DevToolsActivePort');
  await expect.poll(() => existsSync(portFile) && readFileSync(portFile, 'utf8')).toContain('\n');
  const browser = await chromium.connectOverCDP(`http://127.0.0.1:${readFileSync(portFile, 'utf8').split('\n')[0]}`, {
    timeout,
  });
  const [context] = browser.contexts();
  app.page = context.pages()[0] ?? (await context.waitForEvent('page', { timeout }));
  await app.page.getByRole('navigation', { name: 'Pages' }).waitFor({ timeout });
  return browser;
}

/** Starts the app without Playwright's launcher, which a package's fuses shut out, and which gives up on a crash. */
export async function launchPlainly(app: App, executable: string, args: string[], env: object = {}) {
  const flags = ['--remote-debugging-port=0', '--password-store=basic', '--use-mock-keychain', ...SANDBOX];
  const child = spawn(executable, [...flags, ...args], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, TERM: 'xterm', ...app.env, ...env },
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const stop = async () => void (child.kill(), await exited);
  try {
    return { stop, browser: await attach(app) };
  } catch (error) {
    await stop();
    throw error;
  }
}
