import { existsSync } from 'node:fs';
import { z } from 'zod';
import { freeName } from '#shared/text.ts';
import { dataPath } from '../paths.ts';
import { StoredFile } from '../stored-file.ts';
import { COLLECTION_SUFFIX } from './parse.ts';

const schema = z.object({
  /** `consent` is the fingerprint of what the user has agreed that this file may start and read. */
  files: z.array(z.object({ path: z.string(), consent: z.string().optional() })).default([]),
});

/** The collections that the app lists. Each is referenced where it lies. */
export class Library {
  readonly #file = new StoredFile(dataPath('collections.json'), 1, schema);

  paths(): string[] {
    return this.#file.read().files.map(({ path }) => path);
  }

  consentOf(path: string): string | undefined {
    return this.#file.read().files.find((each) => each.path === path)?.consent;
  }

  /** Without `consent`, a file that is listed already keeps what it had. */
  add(path: string, consent?: string): void {
    this.#file.update(({ files }) => {
      const known = files.find((each) => each.path === path);
      if (known) known.consent = consent ?? known.consent;
      else files.push({ path, consent });
    });
  }

  remove(path: string): void {
    this.#file.update((stored) => void (stored.files = stored.files.filter((each) => each.path !== path)));
  }

  /** A path in the data folder that no file has yet. */
  freePath(name: string): string {
    const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['collection'];
    // Windows keeps a few names for devices, whatever follows the dot.
    const stem = words
      .join('-')
      .slice(0, 50)
      .replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, '$1-1');
    const pathOf = (each: string): string => dataPath('collections', each + COLLECTION_SUFFIX);
    return pathOf(freeName(stem, (each) => existsSync(pathOf(each))));
  }
}
