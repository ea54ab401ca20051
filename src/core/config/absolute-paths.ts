import { existsSync } from 'node:fs';
import { join, resolve, win32 } from 'node:path';
import type { ServerSpec } from '#shared/server.ts';
import type { Field } from './clients/format.ts';

export const programOf = ({ command }: ServerSpec): string =>
  win32.basename(command ?? '').replace(/\.(?:exe|cmd|bat)$/i, '');

/** Absolute on some OS, a URL, or led by a variable or `~`. */
export const isAnchored = (path: string): boolean =>
  win32.isAbsolute(path) || /^(?:[~$%{<]|[a-z][\w+.-]*:)/i.test(path);

const RUNS_SCRIPTS = /^(?:node|tsx|bun|deno|python[\d.]*|py|ruby|php|java|dotnet|bash|sh)$/;
const SCRIPT = /^[^-@][^\n]*\.(?:[cm]?[jt]s|py|rb|php|jar|dll|sh)$/;
/** After one of these, paths belong to another folder or another machine. */
const MOVES = /^(?:--directory|--prefix|--dir|--cwd|-C)(?:=|$)/;
const RUNS_ELSEWHERE = /^(?:docker|podman|ssh|wsl|kubectl)$/;

/** Changes each relative path in a stdio entry. A bare word such as `test` is not taken for one, even where it exists. */
export function mapRelativePaths(
  spec: ServerSpec,
  folder: string,
  change: (path: string, field: Field) => string,
): ServerSpec {
  const program = programOf(spec);
  const isPath = (text: string): boolean =>
    /^\.\.?(?:$|[\\/])/.test(text) ||
    (!isAnchored(text) && /^[^-@].*[./\\]|^\.\w/.test(text) && existsSync(join(folder, text)));
  const script =
    RUNS_SCRIPTS.test(program) && !spec.args.some((arg) => /^-[mce]$/.test(arg))
      ? spec.args.find((arg) => SCRIPT.test(arg))
      : undefined;
  const moveAt = spec.args.findIndex((arg) => MOVES.test(arg));
  const moveValueAt = spec.args[moveAt]?.includes('=') ? moveAt : moveAt + 1;
  const isLocal = !RUNS_ELSEWHERE.test(program);
  const args = spec.args.map((arg, at) => {
    const [, flag = '', value = ''] = /^(--?[\w-]+=)?(.*)$/s.exec(arg) ?? [];
    if (!isLocal) {
      const isHostPath = /^(?:-v|--volume|--env-file)=?$/.test(flag || (spec.args[at - 1] ?? ''));
      return isHostPath ? flag + value.replace(/^\.[^:]*/, (path) => change(path, 'args')) : arg;
    }
    if (moveAt >= 0 && at > moveValueAt) return arg;
    const mustBePath = (arg === script || (moveAt >= 0 && at === moveValueAt)) && !isAnchored(value);
    return mustBePath || isPath(value) ? flag + change(value, 'args') : arg;
  });
  const env = Object.entries(spec.env).map(([key, value]) => [
    key,
    isLocal && isPath(value) ? change(value, 'env') : value,
  ]);
  const { command } = spec;
  const isRelative = command && /[\\/]/.test(command) && !isAnchored(command);
  return { ...spec, command: isRelative ? change(command, 'command') : command, args, env: Object.fromEntries(env) };
}

interface Launcher {
  program: RegExp;
  /** A file in the folder that shows that the launcher depends on it. */
  marker(args: string[]): string[];
  /** The same command, working from anywhere. */
  pin(spec: ServerSpec, folder: string): Partial<ServerSpec>;
}

const byFlag = (program: RegExp, flag: string, marker: string): Launcher => ({
  program,
  marker: ([verb = '']) => (/^(?:run|run-script|start)$/.test(verb) ? [marker] : []),
  pin: ({ args }, folder) => ({ args: [flag, folder, ...args] }),
});

/** Commands that find their project through the working folder, with no path to make absolute. */
const LAUNCHERS: Launcher[] = [
  byFlag(/^uv$/, '--directory', 'pyproject.toml'),
  byFlag(/^poetry$/, '--directory', 'pyproject.toml'),
  byFlag(/^npm$/, '--prefix', 'package.json'),
  byFlag(/^pnpm$/, '--dir', 'package.json'),
  byFlag(/^yarn$/, '--cwd', 'package.json'),
  byFlag(/^go$/, '-C', 'go.mod'),
  {
    program: /^(?:python[\d.]*|py)$/,
    marker(args) {
      const module = args.includes('-m') ? args[args.indexOf('-m') + 1]?.split('.')[0] : undefined;
      return module ? [module, `${module}.py`] : [];
    },
    pin: ({ env }, folder) => ({ env: { PYTHONPATH: folder, ...env } }),
  },
];

/** Makes a stdio entry independent of the folder that a client starts it in, as far as its words allow. */
export function withAbsolutePaths(spec: ServerSpec, base: string, takesCwd: boolean): ServerSpec {
  const absolute = (path: string): string => (isAnchored(path) ? path : resolve(base, path));
  const cwd = spec.cwd && absolute(spec.cwd);
  const folder = cwd ?? base;
  const placed = { ...spec, cwd, ...(spec.envFile && { envFile: absolute(spec.envFile) }) };
  // Joined as text where the folder is another OS's, or starts with a variable.
  const inFolder = (path: string): string =>
    resolve(folder) === folder ? resolve(folder, path) : `${folder.replace(/[\\/]$/, '')}/${path}`;
  const pinned = mapRelativePaths(placed, folder, inFolder);
  const launcher = LAUNCHERS.find(({ program }) => program.test(programOf(spec)));
  const needsFolder =
    !spec.args.some((arg) => MOVES.test(arg)) &&
    launcher?.marker(spec.args).some((file) => existsSync(join(folder, file)));
  if (!launcher || !needsFolder) return pinned;
  return takesCwd ? { ...pinned, cwd: folder } : { ...pinned, ...launcher.pin(pinned, folder) };
}
