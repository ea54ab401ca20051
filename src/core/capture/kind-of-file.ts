import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { asObject } from '#shared/catalog.ts';
import { CAPTURE_FORMAT } from './format.ts';

const START_BYTES = 64_000;

/** Tells a capture and a collection from a config, so that a broken one gets the error of its own kind. */
export async function kindOfFile(path: string): Promise<'capture' | 'collection' | null> {
  if (/\.(?:jsonl|ndjson)$/i.test(path)) return 'capture';
  if (/\.sonde\.jsonc?$/i.test(path)) return 'collection';
  try {
    const start = await text(createReadStream(path, { end: START_BYTES }));
    if (start.slice(0, 64).includes(`"${CAPTURE_FORMAT}"`)) return 'capture';
    if (!start.includes('"requests"')) return null;
    // This parser makes the best of comments and of a text that is cut off.
    return Array.isArray(asObject((await import('jsonc-parser')).parse(start)).requests) ? 'collection' : null;
  } catch {
    return null;
  }
}
