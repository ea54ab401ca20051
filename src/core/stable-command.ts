// A client keeps the command in its config for months, so nothing in it may lie in a place that goes away.
import { constants, existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, posix, relative, win32 } from 'node:path';
import { messageOf, SondeError } from '#shared/problem.ts';
import { dataPath, PACKAGE_ROOT } from './paths.ts';
import { sha256 } from './sha256.ts';

/** Tested against a path with forward slashes. */
const VANISHING_PLACES: { what: string; pattern: RegExp; platform?: NodeJS.Platform }[] = [
  { what: 'a mounted AppImage', pattern: /\/(\.mount_|appimage_extracted_)[^/]*\//, platform: 'linux' },
  { what: 'one revision of a snap', pattern: /^\/snap\/[^/]+\/x?\d+\//, platform: 'linux' },
  { what: 'a mounted disk', pattern: /^\/(run\/)?media\//, platform: 'linux' },
  { what: 'a mounted disk image', pattern: /^\/Volumes\//, platform: 'darwin' },
  { what: 'a quarantined copy of the app', pattern: /\/AppTranslocation\//, platform: 'darwin' },
  { what: 'a package runner’s cache', pattern: /\/(_npx|dlx|dlx-[^/]+|bunx-[^/]+|xfs-[^/]+|npm-cache)\// },
  { what: 'a folder named after one version', pattern: /\/(\.pnpm|Cellar|fnm_multishells|nix\/store)\// },
  { what: 'a cache', pattern: /\/(\.cache|Library\/Caches)\// },
];

/** What kind of short-lived place holds this path, if any does. */
export function vanishingPlace(path: string, platform: NodeJS.Platform, tempFolder: string): string | undefined {
  const paths = platform === 'win32' ? win32 : posix;
  const withSlashes = `${path.split(paths.sep).join('/')}/`;
  const place = VANISHING_PLACES.find(
    (each) => (each.platform ?? platform) === platform && each.pattern.test(withSlashes),
  );
  const fromTemp = paths.relative(tempFolder, path);
  return place?.what ?? (fromTemp.startsWith('..') || paths.isAbsolute(fromTemp) ? undefined : 'the temporary folder');
}

/** The folder that an executable needs around it: a Mac's whole bundle, or the files beside it. */
export function runtimeFolder(executable: string, platform: NodeJS.Platform): string {
  const bundle = platform === 'darwin' && /^.*?\.app(?=\/Contents\/)/.exec(executable)?.[0];
  return bundle || (platform === 'win32' ? win32 : posix).dirname(executable);
}

/** Copies are named by what they hold and never changed, since a client may be running an older one. */
async function keepCopy(identity: unknown, fill: (folder: string) => Promise<void>): Promise<string> {
  const folder = dataPath('programs', sha256(JSON.stringify(identity)).slice(0, 12));
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}.partial`;
  try {
    await mkdir(partial, { recursive: true, mode: 0o700 });
    await fill(partial);
    await rename(partial, folder);
    return folder;
  } catch (cause) {
    await rm(partial, { recursive: true, force: true });
    if (existsSync(folder)) return folder;
    const message = `Sonde runs from a place that will go away, and could not copy itself to ${folder}: ${messageOf(cause)}`;
    throw new SondeError({ code: 'cannot-save', message, fix: 'Free some disk space, or install Sonde.' }, { cause });
  }
}

async function copyRuntime(executable: string): Promise<string> {
  const source = process.versions.electron ? runtimeFolder(executable, process.platform) : executable;
  const { size } = await stat(executable);
  const folder = await keepCopy([process.versions, basename(source), size], (target) =>
    cp(source, join(target, basename(source)), {
      recursive: true,
      verbatimSymlinks: true,
      mode: constants.COPYFILE_FICLONE,
      // As plain Node, Electron reads neither the app nor its translations.
      filter: (path) => !/(\.asar|[\\/]locales|\.html)$/.test(path),
    }),
  );
  return join(folder, relative(dirname(source), executable));
}

/** File by file, because `cp` cannot read from inside the app's archive. */
async function copyProgram(root: string): Promise<string> {
  const built = (await readdir(join(root, 'out/main'))).filter((name) => name.endsWith('.js'));
  const files = ['package.json', 'bin/sonde.mjs', ...built.map((name) => `out/main/${name}`)];
  const contents = await Promise.all(files.map((file) => readFile(join(root, file), 'utf8')));
  return keepCopy(contents, async (target) => {
    for (const [index, file] of files.entries()) {
      await mkdir(dirname(join(target, file)), { recursive: true });
      await writeFile(join(target, file), contents[index] ?? '');
    }
  });
}

export interface SondeCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/**
 * How a client's config can run `sonde`: add the verb to `args`. From the app this needs no Node.
 * Whatever part of Sonde lies in a short-lived place is first copied to the data folder.
 */
export async function stableSonde(): Promise<SondeCommand> {
  const vanishes = (path: string): boolean => vanishingPlace(path, process.platform, tmpdir()) !== undefined;
  const [command, root] = await Promise.all([
    vanishes(process.execPath) ? copyRuntime(process.execPath) : process.execPath,
    vanishes(PACKAGE_ROOT) ? copyProgram(PACKAGE_ROOT) : PACKAGE_ROOT,
  ]);
  return {
    command,
    args: [join(root, 'bin/sonde.mjs')],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}
