// A client keeps the command in its config for months, so nothing in it may lie in a place that goes away.
import { constants } from 'node:fs';
import { cp, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, parse, posix, relative, win32 } from 'node:path';
import { PACKAGE_ROOT } from './paths.ts';
import { keepCopy, throughLink } from './program-copies.ts';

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

async function copyRuntime(executable: string): Promise<string> {
  const source = process.versions.electron ? runtimeFolder(executable, process.platform) : executable;
  // A bundle and a lone executable keep their names. A mounted image has another at each launch.
  const root = source === dirname(executable) ? source : dirname(source);
  const { size } = await stat(executable);
  const link = await keepCopy(`runtime-${parse(executable).name}`, [process.versions, size], (target) =>
    cp(source, join(target, relative(root, source)), {
      recursive: true,
      verbatimSymlinks: true,
      mode: constants.COPYFILE_FICLONE,
      // As plain Node, Electron reads neither the app nor its translations.
      filter: (path) => !/(\.asar|[\\/]locales|\.html)$/.test(path),
    }),
  );
  return join(link, relative(root, executable));
}

/** File by file, because `cp` cannot read from inside the app's archive. */
async function copyProgram(root: string): Promise<string> {
  const built = (await readdir(join(root, 'out/main'))).filter((name) => name.endsWith('.js'));
  const files = ['package.json', 'bin/sonde.mjs', ...built.map((name) => `out/main/${name}`)];
  const contents = await Promise.all(files.map((file) => readFile(join(root, file), 'utf8')));
  return keepCopy('sonde', contents, async (target) => {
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
  const lasting = async (path: string, copy: (path: string) => Promise<string>): Promise<string> => {
    const linked = throughLink(path);
    return linked === path && vanishingPlace(path, process.platform, tmpdir()) ? copy(path) : linked;
  };
  const [command, root] = await Promise.all([
    lasting(process.execPath, copyRuntime),
    lasting(PACKAGE_ROOT, copyProgram),
  ]);
  return {
    command,
    args: [join(root, 'bin/sonde.mjs')],
    env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
  };
}
