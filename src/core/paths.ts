import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** A path in Sonde's data folder, which `SONDE_HOME` moves. */
export function dataPath(...parts: string[]): string {
  return resolve(process.env.SONDE_HOME || envPaths('sonde', { suffix: '' }).data, ...parts);
}

/** This file is two folders down both as source (`src/core`) and as built (`out/main`). */
export const PACKAGE_ROOT = resolve(import.meta.dirname, '../..');

/** The built form of `NAME.entry.ts`, to start as a worker or a process. */
export function programPath(name: string): string {
  return join(PACKAGE_ROOT, 'out/main', `${name}.js`);
}
