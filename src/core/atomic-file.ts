import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { asObject } from '#shared/catalog.ts';
import { dataPath } from './paths.ts';

/** While a file is being written, a note of this name in the data folder says where its temporary copy lies. */
const NOTE = /^writing-((\d+)-[\da-f]+)$/;
const temporarySuffix = (id: string): string => `.sonde-${id}.tmp`;

/** For steps that a write can do without. */
function attempt(step: () => void): void {
  try {
    step();
  } catch {
    // A full or read-only folder shows in the write itself.
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return asObject(error).code === 'EPERM';
  }
}

/** Deletes the temporary files of a Sonde that was killed while it wrote. They may hold secrets. */
export function removeUnfinishedWrites(): void {
  attempt(() => {
    for (const name of readdirSync(dataPath())) {
      const [, id, pid] = NOTE.exec(name) ?? [];
      if (!id || isRunning(Number(pid))) continue;
      attempt(() => {
        const temporary = readFileSync(dataPath(name), 'utf8');
        if (temporary.endsWith(temporarySuffix(id))) rmSync(temporary, { force: true });
        rmSync(dataPath(name));
      });
    }
  });
}

/**
 * Writes all of a file or none of it. One that exists keeps its owner, its links and, unless `mode` is given, its mode.
 * Not write-file-atomic, which takes a short write on a nearly full disk for a whole one.
 */
export function writeAtomically(path: string, data: string | Uint8Array, mode?: number): void {
  removeUnfinishedWrites();
  const file = existsSync(path) ? realpathSync(path) : resolve(path);
  const old = statSync(file, { throwIfNoEntry: false });
  const wanted = mode ?? old?.mode;
  const id = `${process.pid}-${randomBytes(4).toString('hex')}`;
  const [note, temporary] = [dataPath(`writing-${id}`), file + temporarySuffix(id)];
  attempt(() => {
    mkdirSync(dataPath(), { recursive: true, mode: 0o700 });
    writeFileSync(note, temporary, { mode: 0o600 });
  });
  try {
    writeFileSync(temporary, data, { flag: 'wx', mode: wanted, flush: true });
    if (old) attempt(() => chownSync(temporary, old.uid, old.gid));
    if (wanted !== undefined) attempt(() => chmodSync(temporary, wanted));
    renameSync(temporary, file);
  } finally {
    for (const leftover of [temporary, note]) attempt(() => rmSync(leftover, { force: true }));
  }
}
