import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, posix, resolve, win32 } from 'node:path';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { SondeError } from '#shared/problem.ts';
import { writeAtomically } from './atomic-file.ts';
import { PACKAGE_ROOT } from './paths.ts';
import { type SondeCommand, stableSonde } from './stable-command.ts';

/** Tells a launcher that may be replaced from someone else's file. The Windows installer writes it too. */
const MARK = 'Runs the sonde command. Written by Sonde.';

/** A script named `sonde`, in a folder of the user's own that is usually on PATH. */
export function launcherFor(
  { command, args, env }: SondeCommand,
  platform: NodeJS.Platform,
  home: string,
  localAppData = win32.join(home, 'AppData/Local'),
): { file: string; text: string } {
  if (platform !== 'win32') {
    const exports = Object.entries(env).map(([name, value]) => `export ${name}=${joinCommandLine([value], 'posix')}`);
    const lines = ['#!/bin/sh', `# ${MARK}`, ...exports, `exec ${joinCommandLine([command, ...args], 'posix')} "$@"`];
    return { file: posix.join(home, '.local/bin/sonde'), text: `${lines.join('\n')}\n` };
  }
  const escaped = (text: string): string => text.replaceAll('%', '%%');
  // cmd does not read UTF-8, so a user's name stays out of the file.
  const portable = (text: string): string => escaped(text).replace(escaped(localAppData), '%LOCALAPPDATA%');
  const sets = Object.entries(env).map(([name, value]) => `@set "${name}=${portable(value)}"`);
  const words = [command, ...args].map((word) => `"${portable(word)}"`);
  const lines = [`@rem ${MARK}`, '@setlocal', ...sets, `@${words.join(' ')} %*`, '@exit /b %errorlevel%'];
  return { file: win32.join(localAppData, 'Microsoft/WindowsApps/sonde.cmd'), text: `${lines.join('\r\n')}\r\n` };
}

export async function installCommand(): Promise<{ file: string; folder: string; isOnPath: boolean }> {
  const sonde = await stableSonde();
  // A stable copy holds no window, so `sonde FILE` has to be told where the app is.
  if (PACKAGE_ROOT.endsWith('.asar')) sonde.env.SONDE_APP = process.env.APPIMAGE ?? process.execPath;
  const { file, text } = launcherFor(sonde, process.platform, homedir(), process.env.LOCALAPPDATA);
  if (existsSync(file) && !(await readFile(file, 'utf8')).includes(MARK)) {
    throw new SondeError({
      code: 'command-exists',
      message: `${file} is there already, and Sonde did not write it, so it was left alone.`,
      fix: 'If npm installed it, the command works as it is. Otherwise rename that file, and try again.',
    });
  }
  const folder = dirname(file);
  await mkdir(folder, { recursive: true });
  writeAtomically(file, text, 0o755);
  const isOnPath = (process.env.PATH ?? '').split(delimiter).some((each) => resolve(each) === folder);
  return { file, folder, isOnPath };
}
