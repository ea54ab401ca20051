// The copies of Sonde in the data folder. A client's config names only a link, which leads to the latest copy.
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readlink, rename, rm, symlink, utimes } from 'node:fs/promises';
import { uptime } from 'node:os';
import { basename, join } from 'node:path';
import { messageOf, SondeError } from '#shared/problem.ts';
import { dataPath } from './paths.ts';
import { sha256 } from './sha256.ts';

/** `NAME@HASH`, which the link `NAME` leads to, and what a killed Sonde left of one. */
const COPY = /^(.+)@[\da-f]{12}(?:\.\d+\.\w+)?$/;

const copyBehind = (link: string): Promise<string | undefined> =>
  readlink(dataPath('programs', link)).then(basename, () => undefined);

/** A Sonde that runs from a copy knows only its real path. This gives that path by way of the link. */
export function throughLink(path: string): string {
  const linked = path.replace(/([\\/]programs[\\/][^\\/]+)@[\da-f]{12}(?=[\\/]|$)/, '$1');
  return existsSync(linked) ? linked : path;
}

async function makeCopy(folder: string, fill: (folder: string) => Promise<void>): Promise<void> {
  const partial = `${folder}.${process.pid}.partial`;
  try {
    await mkdir(partial, { recursive: true, mode: 0o700 });
    await fill(partial);
    await rename(partial, folder);
  } catch (error) {
    await rm(partial, { recursive: true, force: true });
    // Another Sonde may have been quicker.
    if (!existsSync(folder)) throw error;
  }
}

async function moveLink(name: string, folder: string): Promise<void> {
  const [link, fresh] = [dataPath('programs', name), `${folder}.${process.pid}.link`];
  const former = await copyBehind(name);
  if (former === basename(folder)) return;
  // Pruning reads from this time when it was last possible to start the copy.
  if (former) await utimes(dataPath('programs', former), new Date(), new Date()).catch(() => undefined);
  // A junction needs no rights on Windows, but cannot be renamed over another.
  await symlink(basename(folder), fresh, 'junction');
  if (process.platform === 'win32') await rm(link, { force: true });
  await rename(fresh, link);
}

/** Gives the link to a copy, made by `fill` unless one of this identity is there. A copy never changes, since it may be running. */
export async function keepCopy(
  name: string,
  identity: unknown,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = dataPath('programs', `${name}@${sha256(JSON.stringify(identity)).slice(0, 12)}`);
  try {
    if (!existsSync(folder)) await makeCopy(folder, fill);
    await moveLink(name, folder);
  } catch (cause) {
    const message = `Sonde runs from a place that will go away, and could not copy itself to ${folder}: ${messageOf(cause)}`;
    throw new SondeError({ code: 'cannot-save', message, fix: 'Free some disk space, or install Sonde.' }, { cause });
  }
  await pruneCopies();
  return dataPath('programs', name);
}

/** Deletes the copies that no link has led to since the machine started, so that nothing can be running from them. */
export async function pruneCopies(): Promise<void> {
  const startedAt = Date.now() - uptime() * 1000;
  const prune = async (name: string): Promise<void> => {
    const [, link] = COPY.exec(name) ?? [];
    const path = join(dataPath('programs'), name);
    if (link && (await copyBehind(link)) !== name && (await lstat(path)).mtimeMs < startedAt)
      await rm(path, { recursive: true, force: true });
  };
  // What cannot be deleted now is tried again the next time.
  await Promise.allSettled((await readdir(dataPath('programs')).catch(() => [])).map(prune));
}
