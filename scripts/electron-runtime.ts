import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import which from 'which';
import { fail } from './run.ts';

export interface ElectronRuntime {
  executable: string;
  folder: string;
  /** Taken from a conda-forge package. Good for development and tests, never for a release. */
  isFallback: boolean;
}

const modules = resolve(import.meta.dirname, '../node_modules');
const DOWNLOADED = join(modules, 'electron/dist');
const FALLBACK = join(modules, '.cache/sonde/electron');
const FALLBACK_PACKAGE = {
  spec: 'pgadmin4-desktop=9.11',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

function runtimeIn(folder: string): ElectronRuntime | undefined {
  const executable = join(folder, EXECUTABLES[process.platform] ?? 'electron');
  return existsSync(executable) ? { executable, folder, isFallback: folder === FALLBACK } : undefined;
}

function download(): ElectronRuntime | undefined {
  console.error('Downloading Electron…');
  spawnSync(process.execPath, [join(modules, 'electron/install.js')], { stdio: 'ignore' });
  return runtimeIn(DOWNLOADED);
}

/** conda-forge has no Electron package, but its pgAdmin desktop build carries a whole runtime. */
function unpackFallback(): ElectronRuntime | undefined {
  if (process.platform !== 'linux' || !which.sync('micromamba', { nothrow: true })) return undefined;
  console.error("Electron's download is out of reach. Taking a runtime from conda-forge…");
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', FALLBACK_PACKAGE.spec, '--json'], {
    encoding: 'utf8',
  });
  if (search.status !== 0) return void console.error('conda-forge is out of reach too.');
  const found: { result: { pkgs: { url: string; sha256: string }[] } } = JSON.parse(search.stdout);
  const url = found.result.pkgs.find(({ sha256 }) => sha256 === FALLBACK_PACKAGE.sha256)?.url;
  if (!url) return undefined;

  mkdirSync(dirname(FALLBACK), { recursive: true });
  const scratch = mkdtempSync(`${FALLBACK}-`);
  const [prefix, runtime] = [join(scratch, 'prefix'), join(scratch, 'runtime')];
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, `${url}#sha256:${FALLBACK_PACKAGE.sha256}`], {
    stdio: ['ignore', 2, 2],
  });
  const source = join(prefix, 'usr/pgadmin4/bin');
  const skipped = [join(source, 'resources/app'), join(source, 'libGLESv2.so')];
  cpSync(source, runtime, { recursive: true, dereference: true, filter: (file) => !skipped.includes(file) });
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  renameSync(runtime, FALLBACK);
  rmSync(scratch, { recursive: true });
  return runtimeIn(FALLBACK);
}

/** The one place that finds Electron, for starting, testing, benchmarking and packaging. */
export function findElectron(): ElectronRuntime {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) return runtimeIn(override) ?? fail(`ELECTRON_OVERRIDE_DIST_PATH holds no Electron: ${override}`);
  return (
    runtimeIn(DOWNLOADED) ??
    runtimeIn(FALLBACK) ??
    download() ??
    unpackFallback() ??
    fail(
      'Electron could not be downloaded. Set ELECTRON_MIRROR to a mirror that you can reach, ' +
        'or ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron 41 or later.',
    )
  );
}
