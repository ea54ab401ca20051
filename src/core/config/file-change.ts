import { randomUUID } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import type { AppliedChange, ChangePreview } from '#shared/config/export.ts';
import { InputError, messageOf, SondeError } from '#shared/problem.ts';
import { writeAtomically } from '../atomic-file.ts';
import { dataPath } from '../paths.ts';
import { sha256 } from '../sha256.ts';
import { StoredFile } from '../stored-file.ts';

/** A change to a client's file that is worked out but not yet written. */
export interface FileChange extends ChangePreview {
  /** The fingerprint of the file as it was read. */
  basis: string | null;
  bytes: Buffer;
}

const KEPT_BACKUPS = 20;

const changeLog = (): StoredFile<{ changes: (AppliedChange & { written: string })[] }> =>
  new StoredFile(
    dataPath('backups', 'changes.json'),
    1,
    z.object({
      changes: z
        .array(z.object({ id: z.string(), file: z.string(), backup: z.string().nullable(), written: z.string() }))
        .default([]),
    }),
  );

/** Null for a file that does not exist. */
export function fingerprint(bytes: Uint8Array | null): string | null {
  return bytes && sha256(bytes);
}

const contentsOf = (file: string): Buffer | null => (existsSync(file) ? readFileSync(file) : null);

/** The file behind any links, even one that does not exist yet. */
function realFile(file: string): string {
  if (existsSync(file)) return realpathSync(file);
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realFile(resolve(dirname(file), readlinkSync(file))) : file;
}

/** Keeps the mode and owner of a file that exists. A new one is private, since configs hold secrets. */
function replaceFile(link: string, bytes: Buffer): void {
  try {
    const file = realFile(link);
    const mode = (statSync(file, { throwIfNoEntry: false })?.mode ?? 0o600) & 0o7777;
    // Renaming over a read-only file would succeed, against its owner's wish.
    if (!(mode & 0o222)) throw new Error('it is read-only');
    mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, bytes, mode);
  } catch (cause) {
    const fix = 'The file is untouched. Make it and its folder writable, or free some disk space.';
    throw new SondeError(
      { code: 'cannot-save', message: `Could not write ${link}: ${messageOf(cause)}.`, fix },
      { cause },
    );
  }
}

/** Backs the file up, then replaces it in one step. Refuses if it has changed since the plan read it. */
export function applyChange({ file, basis, bytes }: Pick<FileChange, 'file' | 'basis' | 'bytes'>): AppliedChange {
  const requireUnchanged = (): Buffer | null => {
    const contents = contentsOf(file);
    if (fingerprint(contents) === basis) return contents;
    const message = `${file} has changed since Sonde read it, so nothing was written.`;
    throw new InputError({ code: 'file-changed', message, fix: 'Look at the new difference and try again.' });
  };
  const before = requireUnchanged();
  const id = randomUUID().slice(0, 8);
  const applied = { id, file, backup: before && dataPath('backups', `${id}-${basename(file)}`) };
  const log = changeLog();
  const changes = [...log.read().changes, { ...applied, written: fingerprint(bytes) ?? '' }];
  try {
    mkdirSync(dataPath('backups'), { recursive: true, mode: 0o700 });
    if (before && applied.backup) replaceFile(applied.backup, before);
    // Backing up a large file takes long enough for its client to write to it.
    requireUnchanged();
    replaceFile(file, bytes);
  } catch (error) {
    if (applied.backup) rmSync(applied.backup, { force: true });
    throw error;
  }
  log.write({ changes: changes.slice(-KEPT_BACKUPS) });
  for (const { backup } of changes.slice(0, -KEPT_BACKUPS)) if (backup) rmSync(backup, { force: true });
  return applied;
}

/** For text that the user saves as a file, perhaps over a config that was in use. */
export function saveWithBackup(file: string, text: string): void {
  applyChange({ file, basis: fingerprint(contentsOf(file)), bytes: Buffer.from(text) });
}

/** Puts back what a change replaced: the change with this id, or the latest to this file, or the latest of all. */
export function undoChange(which: { id?: string; file?: string } = {}): AppliedChange {
  const log = changeLog();
  const { changes } = log.read();
  const change = changes.findLast(({ id, file }) => id === (which.id ?? id) && file === (which.file ?? file));
  if (!change) {
    const fix = `Sonde keeps its last ${KEPT_BACKUPS} changes, in ${dataPath('backups')}.`;
    throw new InputError({ code: 'nothing-to-undo', message: 'There is no such change to undo.', fix });
  }
  const { id, file, backup, written } = change;
  if (fingerprint(contentsOf(file)) !== written) {
    throw new InputError({
      code: 'file-changed',
      message: `${file} has changed since Sonde wrote it, and undoing would lose that.`,
      fix: backup ? `Edit it by hand. Its earlier contents are in ${backup}.` : 'Remove the entry by hand.',
    });
  }
  if (backup && !existsSync(backup)) {
    const message = `The backup of ${file} is gone from ${backup}, so the change cannot be undone.`;
    throw new InputError({ code: 'nothing-to-undo', message, fix: 'Remove the entry by hand.' });
  }
  if (backup) replaceFile(file, readFileSync(backup));
  rmSync(backup ?? realFile(file));
  log.write({ changes: changes.filter((other) => other !== change) });
  return { id, file, backup };
}
