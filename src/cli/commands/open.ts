import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Command } from 'commander';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { messageOf, SondeError, usageError } from '#shared/problem.ts';
import { PACKAGE_ROOT } from '#core/paths.ts';
import { sandboxFlags } from '#core/sandbox-flags.ts';

/** A missing library or a refused sandbox ends Electron within this time. */
const EARLY_EXIT_MS = 500;

function electronCommand(): [string, ...string[]] {
  if (process.env.SONDE_APP) return [process.env.SONDE_APP];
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

async function startApp(command: [string, ...string[]]): Promise<void> {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(command[0], command.slice(1), { env, detached: true, stdio: 'ignore' });
  child.unref();
  const failure = await Promise.race([
    once(child, 'exit').then(
      ([code, signal]) => code !== 0 && `it ended with ${signal ?? `status ${code}`}`,
      messageOf,
    ),
    delay(EARLY_EXIT_MS),
  ]);
  if (!failure) return;
  const fix = `To see why, run: ${joinCommandLine(command, process.platform === 'win32' ? 'cmd' : 'posix')}`;
  throw new SondeError({ code: 'app-failed', message: `The app did not start: ${failure}.`, fix });
}

function appArguments(words: string[], verbs: string[]): string[] {
  const [file, ...extra] = words;
  if (process.argv[2] === '--') return ['--', ...words];
  if (file === undefined) return [];
  if (existsSync(file)) {
    if (extra.length === 0) return [resolve(file)];
    throw usageError(`The app opens one file, and "${extra[0]}" follows it.`, 'A verb comes first: see sonde --help.');
  }
  throw usageError(
    `"${file}" is neither a verb nor a file.`,
    `The verbs are ${verbs.join(', ')}. To open the app on a server: sonde -- COMMAND...`,
  );
}

export function register(program: Command): void {
  program
    .usage('[FILE | -- COMMAND...]\n       sonde VERB [options]')
    .helpCommand(true)
    // So that a mistaken verb is named, and not the first of its flags.
    .passThroughOptions()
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
      await startApp([executable, ...app, ...sandboxFlags(), ...args]);
    });
}
