import { existsSync, readFileSync } from 'node:fs';
import type { ChangedEntry } from '#shared/doctor/changes.ts';
import { problemOf } from '#shared/problem.ts';
import { newerVersionError, setAside, writePrivateFile } from '../stored-file.ts';
import { changedEntries } from './diff/diff.ts';
import { parseSnapshot, type Snapshot } from './snapshot.ts';

/**
 * What has changed since the snapshot that is kept at `path`. Where none is kept yet, or nothing that matters has
 * changed, `text` takes its place. Otherwise it stays, until the caller has dealt with the changes and replaces it.
 */
export function changesSinceKept(path: string, text: string): ChangedEntry[] {
  const keptText = existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  if (keptText === text) return [];
  let kept: Snapshot | undefined;
  try {
    kept = keptText === undefined ? undefined : parseSnapshot(keptText, path);
  } catch (error) {
    if (problemOf(error).code === 'newer-format') throw newerVersionError(path);
    setAside(path);
  }
  const entries = kept ? changedEntries(kept, parseSnapshot(text)) : [];
  if (entries.length === 0) writePrivateFile(path, text);
  return entries;
}
