import { existsSync } from 'node:fs';
import type { ExportRemarks } from '#shared/config/export.ts';
import { InputError } from '#shared/problem.ts';
import { secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { redactedDiff } from './diff.ts';
import { fingerprint, type FileChange } from './file-change.ts';
import { findEntries } from './layout.ts';
import { configOf, parseDocument } from './read.ts';
import type { Document } from './syntax/value.ts';
import { decodeText, encodeText, readFileBytes } from './text-file.ts';

export interface Contents {
  text: string;
  document: Document;
}

export interface OpenFile extends Contents {
  file: string;
  bytes: Buffer | null;
}

export async function openFile(file: string): Promise<OpenFile> {
  const bytes = existsSync(file) ? readFileBytes(file) : null;
  const text = bytes ? decodeText(bytes, file) : '';
  return { file, bytes, text, document: await parseDocument(text, file) };
}

export function serversIn(document: Document, file: string): ServerSpec[] {
  return findEntries(document.root) ? configOf(document, file).servers : [];
}

export function changeOf(before: OpenFile, after: Contents, remarks: ExportRemarks): FileChange {
  const { file, bytes } = before;
  const secrets = [before, after].flatMap(({ document }) => serversIn(document, file).flatMap(secretsOf));
  const diff = redactedDiff(before.text, after.text, secrets);
  return { file, diff, ...remarks, basis: fingerprint(bytes), bytes: encodeText(after.text, bytes) };
}

export const refusal = (code: string, message: string, fix: string): InputError =>
  new InputError({ code, message, fix });
