import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, posix, resolve, win32 } from 'node:path';
import { clientName, type ClientId } from '#shared/config/client-names.ts';
import { InputError } from '#shared/problem.ts';
import type { ClientFormat, Places } from './clients/format.ts';
import { CLIENT_FORMATS } from './clients/index.ts';

export function placesOf(platform = process.platform, env: Places['env'] = process.env, home?: string): Places {
  // In a worker thread, homedir() does not see changes to that thread's copy of the environment.
  home ??= (platform === 'win32' ? env.USERPROFILE : env.HOME) || homedir();
  const xdg = env.XDG_CONFIG_HOME || `${home}/.config`;
  const roaming = env.APPDATA || `${home}/AppData/Roaming`;
  const app = platform === 'win32' ? roaming : platform === 'darwin' ? `${home}/Library/Application Support` : xdg;
  return { platform, env, home, app, xdg };
}

export function userFilesOf(format: ClientFormat, places = placesOf()): string[] {
  return format.userFiles(places).map((file) => (places.platform === 'win32' ? win32 : posix).normalize(file));
}

/** The files that exist, for a path that may have one name ending in `*`. */
function existing(pattern: string): string[] {
  const [, folder, start = '', rest = ''] = /^(.*[\\/])([^\\/]*)\*(.*)$/.exec(pattern) ?? [];
  if (!folder) return existsSync(pattern) ? [pattern] : [];
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith(start)) : [];
  return names
    .map((name) => join(folder, name, rest))
    .filter((file) => /\.(?:jsonc?|ya?ml)$/.test(file) && existsSync(file));
}

function filesOf(format: ClientFormat, projectDir: string | undefined): string[] {
  return projectDir ? format.projectFiles.map((file) => resolve(projectDir, file)) : userFilesOf(format);
}

/** The config files of every client: the user's own, or those of one project. */
export function existingConfigFiles(projectDir?: string): { client: ClientId; file: string }[] {
  return CLIENT_FORMATS.flatMap((format) =>
    [...new Set(filesOf(format, projectDir).flatMap(existing))].map((file) => ({ client: format.id, file })),
  );
}

/** The file that an install goes into, which need not exist yet. */
export function installFile(format: ClientFormat, projectDir?: string): string {
  const files = filesOf(format, projectDir);
  const file =
    files.filter((pattern) => !pattern.endsWith('*')).flatMap(existing)[0] ?? files.find((path) => !path.includes('*'));
  if (file) return file;
  const message = `${clientName(format.id)} has no ${projectDir ? 'project ' : ''}config file that Sonde knows of.`;
  throw new InputError({ code: 'no-config-file', message, fix: 'Name the file to write, or copy the text.' });
}

interface FileIdentity {
  client?: ClientId;
  /** Null for a file that belongs to the user, or to no known client. */
  projectDir: string | null;
}

/** Whose file a path is, going by the path alone. */
export function identifyFile(file: string | null, places = placesOf()): FileIdentity {
  if (!file) return { projectDir: null };
  const slashed = file.replaceAll('\\', '/');
  const own = CLIENT_FORMATS.find(
    (format) => format.fileName?.test(slashed) || userFilesOf(format, places).includes(file),
  );
  if (own) return { client: own.id, projectDir: null };
  const [longest] = CLIENT_FORMATS.flatMap(({ id, projectFiles }) =>
    projectFiles.map((name) => ({ id, ending: `/${name.replace('*', () => posix.basename(slashed))}` })),
  )
    .filter(({ ending }) => slashed.endsWith(ending))
    .toSorted((a, b) => b.ending.length - a.ending.length);
  if (longest) return { client: longest.id, projectDir: file.slice(0, -longest.ending.length) || '/' };
  return { projectDir: /^(.+)[\\/]\.(?:vscode|devcontainer|roo|amazonq)[\\/][^\\/]+$/.exec(file)?.[1] ?? null };
}
