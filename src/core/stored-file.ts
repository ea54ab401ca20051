import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { asObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { messageOf, SondeError } from '#shared/problem.ts';
import { writeAtomically } from './atomic-file.ts';

/** Writes all of a file or none of it, readable by this user alone. */
export function writePrivateFile(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeAtomically(path, text, 0o600);
  } catch (cause) {
    const fix = 'Free some disk space or make the folder writable, or set SONDE_HOME to another folder.';
    throw new SondeError(
      { code: 'cannot-save', message: `Could not save ${path}: ${messageOf(cause)}`, fix },
      { cause },
    );
  }
}

/** Renames a damaged file so that nothing overwrites it, and returns its new path. */
export function setAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  renameSync(path, aside);
  return aside;
}

export function newerVersionError(path: string): SondeError {
  return new SondeError({
    code: 'newer-format',
    message: `${path} was written by a newer version of Sonde, so it was left untouched.`,
    fix: 'Update Sonde, or set SONDE_HOME to another folder.',
  });
}

/** A versioned JSON file of Sonde's own. It is read afresh each time, since the window and the command share it. */
export class StoredFile<Data extends object> {
  readonly path: string;
  readonly #version: number;
  readonly #schema: z.ZodType<Data>;

  /** `schema` must give defaults for `{}`, which stands for a file that does not exist yet. */
  constructor(path: string, version: number, schema: z.ZodType<Data>) {
    this.path = path;
    this.#version = version;
    this.#schema = schema;
  }

  /** A damaged file is set aside and reported once; the next read starts empty. */
  read(): Data {
    if (!existsSync(this.path)) return this.#schema.parse({});
    const stored = asObject(tryParseJson(new TextDecoder().decode(readFileSync(this.path))));
    if (typeof stored.version === 'number' && stored.version > this.#version) throw newerVersionError(this.path);
    const parsed = this.#schema.safeParse(stored);
    if (parsed.success && stored.version === this.#version) return parsed.data;
    throw new SondeError({
      code: 'damaged-file',
      message: `${this.path} is damaged. It was set aside as ${setAside(this.path)}.`,
      fix: 'Sonde carries on without it. To get its contents back, repair that copy and rename it.',
    });
  }

  write(data: Data): void {
    writePrivateFile(this.path, `${JSON.stringify({ version: this.#version, ...data }, null, 2)}\n`);
  }

  update(change: (data: Data) => void): Data {
    const data = this.read();
    change(data);
    this.write(data);
    return data;
  }
}
