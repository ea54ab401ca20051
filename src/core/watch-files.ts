import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { watch } from 'chokidar';
import { InputError, messageOf, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';

/** In a folder only source files count: a server that writes its data or logs there would restart itself for ever. */
const SOURCE = /^\.(?:[cm]?[jt]sx?|py|rb|php|go|rs|java|kt|cs|swift|exs?|lua|sh|jar|dll|wasm|toml)$/;
const SKIPPED_FOLDER = /^(?:\..+|node_modules|__pycache__|venv|site-packages|target|obj|vendor|coverage)$/;
const MAX_WATCHED = 20_000;
/** Editors and compilers write in bursts. */
const SETTLE_MS = 200;

const statOf = (path: string): ReturnType<typeof statSync> | undefined => {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
};

/** Where a resolved server's own code most likely lies: beside its script, or else in its working folder. */
export function likelySources({ command, args, cwd }: ServerSpec): string[] {
  const folder = cwd ?? process.cwd();
  const script = args
    .map((arg) => resolve(folder, arg))
    .find((path) => SOURCE.test(extname(path)) && statOf(path)?.isFile());
  const isTooWide = (path: string): boolean => path === homedir() || path === dirname(path);
  if (script) return [isTooWide(dirname(script)) ? script : dirname(script)];
  const project = args[args.findIndex((arg) => /^--(?:directory|prefix|project)$/.test(arg)) + 1];
  if (project && project !== args[0]) return [resolve(folder, project)];
  const isOwnProgram =
    command && /[\\/]/.test(command) && !/^(?:node|npx|uvx?|python[\d.]*|docker)(?:\.\w+)?$/.test(basename(command));
  if (isOwnProgram) return [resolve(folder, command)];
  return isTooWide(folder) ? [] : [folder];
}

/** Calls `onChange` once for each burst of saves. Resolves, once the watch is in place, to the function that ends it. */
export async function watchFiles(
  paths: string[],
  onChange: (file: string) => void,
  onProblem: (problem: Problem) => void,
): Promise<() => void> {
  const absent = paths.find((path) => !statOf(path));
  if (absent !== undefined)
    throw new InputError({ code: 'not-found', message: `${absent} does not exist.`, fix: 'Check the path.' });
  const seen = new Set<string>();
  const watcher = watch(paths, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    ignored(path, stats) {
      if (paths.includes(join(path))) return false;
      const root = paths.find((each) => join(path).startsWith(each + sep));
      if (root === undefined || !stats) return false;
      const isSkipped = stats.isDirectory()
        ? SKIPPED_FOLDER.test(basename(relative(root, path)))
        : !SOURCE.test(extname(path));
      return isSkipped || seen.add(path).size > MAX_WATCHED;
    },
  });
  let timer: NodeJS.Timeout | undefined;
  const fix = 'Watch a smaller folder, such as the one with the source files.';
  watcher.on('error', (error) =>
    onProblem({ code: 'cannot-watch', message: `Could not watch the files: ${messageOf(error)}`, fix }),
  );
  watcher.on('all', (event, file) => {
    if (event.endsWith('Dir')) return;
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS, file);
  });
  const stop = (): void => {
    clearTimeout(timer);
    void watcher.close();
  };
  await new Promise<void>((ready) => watcher.once('ready', () => ready()));
  if (seen.size <= MAX_WATCHED) return stop;
  stop();
  throw new InputError({
    code: 'cannot-watch',
    message: 'There are more than 20,000 source files and folders to watch.',
    fix,
  });
}
