// Plain JavaScript, because it runs before the TypeScript loader is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @type {(file: string) => {version?: string, devDependencies?: object, packages?: Record<string, {version: string}>}} */
const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

const locked = readJson('package-lock.json').packages ?? {};
const outdated = Object.keys(readJson('package.json').devDependencies ?? {}).some((name) => {
  const installed = readJson(`node_modules/${name}/package.json`).version;
  return !installed || installed !== locked[`node_modules/${name}`]?.version;
});

if (outdated) {
  // Output goes to stderr: callers such as `electron:path` print a result on stdout.
  // A script inherits npm's flags, such as those of `npm install --global` or `npm pack --dry-run`.
  const here = '--global=false --location=project --prefix=. --dry-run=false';
  const { status } = spawnSync(
    `npm install ${here} --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error`,
    {
      shell: true,
      stdio: ['ignore', 2, 2],
    },
  );
  process.exitCode = status ?? 1;
}
