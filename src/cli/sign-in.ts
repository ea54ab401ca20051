import { spawn } from 'node:child_process';
import { splitCommandLine } from '#shared/config/command-line.ts';
import type { AuthHooks } from '#core/connection/auth/hooks.ts';
import { note, redactor } from './terminal.ts';

/** Uses and refreshes the tokens of an earlier sign-in, and never opens a browser. */
export const storedSignIn: AuthHooks = {
  store: async () => (await import('./secrets.ts')).secrets,
  redactor,
};

/** `BROWSER` names a command, or is `none`. The URL has been printed, so a browser that fails to start is no error. */
async function launchBrowser(url: string): Promise<void> {
  const [command, ...args] = splitCommandLine(process.env.BROWSER ?? '');
  if (command === 'none') return;
  const browser = command
    ? spawn(command, [...args, url], { stdio: 'ignore', detached: true })
    : await (await import('open')).default(url).catch(() => undefined);
  browser?.on('error', () => undefined).unref();
}

export function browserSignIn(): AuthHooks {
  return {
    ...storedSignIn,
    openBrowser: (url) => {
      note(`Approve the sign-in in your browser. If none opens, go to:\n${url}`, 'reset');
      return launchBrowser(url);
    },
  };
}
