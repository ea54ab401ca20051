import { execSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import which from 'which';
import { fail } from './run.ts';

/** As Debian writes dependencies. Debian 13 and Ubuntu 24.04 renamed ALSA's package, and others answer to its old name. */
export const ELECTRON_LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2t64 | libasound2', 'libgbm1'];

/** Installs Debian packages when root on Debian; otherwise prints the one command to run, and stops. */
function installSystemPackages(packages: string[]): void {
  const install = `apt-get satisfy -y --no-install-recommends '${packages.join(', ')}'`;
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) {
    fail(`Some system packages are missing. On Debian or Ubuntu, run:\n\n  sudo ${install}\n`);
  }
  execSync(`apt-get update -qq && ${install} -qq`, {
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

export function ensureLibraries(electron: string): void {
  if (process.platform !== 'linux') return;
  if (spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout?.includes('not found')) {
    installSystemPackages([...ELECTRON_LIBRARIES, 'fonts-dejavu-core']);
  }
}

/** Each key is a program, and its value the package that holds it. */
export function ensurePrograms(packages: Record<string, string>): void {
  const missing = Object.entries(packages).filter(([program]) => !which.sync(program, { nothrow: true }));
  if (missing.length > 0) installSystemPackages(missing.map(([, name]) => name));
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** The command as it is, or under a virtual display where there is no real one. */
export function withDisplay(command: [string, ...string[]]): [string, ...string[]] {
  if (hasDisplay()) return command;
  ensurePrograms({ 'xvfb-run': 'xvfb', xauth: 'xauth' });
  return ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24', ...command];
}
