import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { formatBytes } from '#shared/format.ts';
import { InputError, messageOf } from '#shared/problem.ts';

const MAX_FILE_BYTES = 256e6;

/** Windows signs in to the host of such a path on the merest look at it, so only starting a server may follow one. */
export const isNetworkPath = (path: string | null | undefined): boolean => /^["']?[\\/]{2}/.test(path ?? '');

/** A pipe will do for a file that the user names, but one that a config names must not be able to block. */
export function readFileBytes(path: string, { allowPipe = true } = {}): Buffer {
  const refuse = (code: string, reason: string, fix: string): InputError =>
    new InputError({ code, message: `${path} ${reason}`, fix });
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw refuse('config-not-found', 'does not exist.', 'Check the path.');
    if (stats.isDirectory()) throw refuse('config-unreadable', 'is a folder.', 'Choose the file inside it.');
    if (!stats.isFile() && !(allowPipe && (stats.isFIFO() || stats.isSocket())))
      throw refuse('config-unreadable', 'is not a regular file.', 'Check the path.');
    if (stats.size <= MAX_FILE_BYTES) return readFileSync(path);
    const reason = `is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}.`;
    throw refuse('config-too-large', reason, 'Check the path, or split the file.');
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse('config-unreadable', `cannot be read: ${messageOf(error)}`, 'Check the path and its permissions.');
  }
}

export function decodeText(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const message = `${path} is not UTF-8 or UTF-16 text. It may be in a legacy encoding such as Windows-1252.`;
    throw new InputError({ code: 'config-encoding', message, fix: 'Save it as UTF-8.' });
  }
}

/** Reads any file that a user wrote or saved. */
export function readTextFile(path: string, options?: { allowPipe?: boolean }): string {
  return decodeText(readFileBytes(path, options), path);
}

/** In the encoding of `like`, with its byte order mark if it has one. */
export function encodeText(text: string, like: Uint8Array | null): Buffer {
  const encoding = like && getBOMEncoding(like);
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
