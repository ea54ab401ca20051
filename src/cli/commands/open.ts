import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { SondeError } from '#shared/problem.ts';
import { PACKAGE_ROOT } from '#core/paths.ts';
import { usageError } from '../target.ts';

function electronCommand(): [string, ...string[]] {
  // In the installed app the command already runs on Electron.
  if (process.versions.electron)
    return PACKAGE_ROOT.endsWith('.asar') ? [process.execPath] : [process.execPath, PACKAGE_ROOT];
  try {
    return [createRequire(import.meta.url)('electron') as string, PACKAGE_ROOT];
  } catch (cause) {
    const fix =
      'Set ELECTRON_MIRROR to a mirror that you can reach, or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.';
    throw new SondeError(
      { code: 'no-electron', message: 'The app needs Electron, which could not be downloaded.', fix },
      { cause },
    );
  }
}

function appArguments(words: string[], verbs: string[]): string[] {
  const [file, ...extra] = words;
  if (process.argv[2] === '--') return ['--', ...words];
  if (file === undefined) return [];
  if (extra.length === 0 && existsSync(file)) return [resolve(file)];
  throw usageError(
    `"${file}" is neither a verb nor a file.`,
    `The verbs are ${verbs.join(', ')}. To open the app on a server: sonde -- COMMAND...`,
  );
}

export function register(program: Command): void {
  program
    .usage('[FILE | -- COMMAND...]\n       sonde VERB [options]')
    .helpCommand(true)
    .argument('[words...]')
    .action(async (words: string[]) => {
      const args = appArguments(
        words,
        program.commands.map((verb) => verb.name()),
      );
      if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
        const fix = 'Start it from a desktop. The verbs in sonde --help need no display.';
        throw new SondeError({ code: 'no-display', message: 'The app needs a display, and there is none.', fix });
      }
      const [executable, ...app] = electronCommand();
      // Chromium refuses to start as root with its sandbox on.
      const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
      const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
      const child = spawn(executable, [...app, ...sandbox, ...args], { env, detached: true, stdio: 'ignore' });
      await once(child, 'spawn');
      child.unref();
    });
}
