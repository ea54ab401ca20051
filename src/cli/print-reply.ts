import { asObject, asString, type JsonObject } from '#shared/catalog.ts';
import { formatBytes } from '#shared/format.ts';
import { jsonAt, jsonObject } from '#shared/json-text.ts';
import type { Reply } from '#shared/reply.ts';
import { EXIT, inert, print, printJsonText, printProblem } from './terminal.ts';

/** A content block as text. Binary data is only described: `--json` has it whole. */
export function contentText(block: unknown): string {
  const { type, text, mimeType, data, blob, uri, resource } = asObject(block);
  if (resource !== undefined) return contentText(resource);
  if (typeof text === 'string') return text;
  const base64 = asString(data ?? blob);
  const size = base64 === undefined ? undefined : formatBytes(Buffer.byteLength(base64, 'base64'));
  return `[${[type, uri, mimeType, size].filter((part) => typeof part === 'string').join(' ')}]`;
}

/** Prints a reply, exactly with `json`, and sets the exit status. `readable` gives the parts for a person to read. */
export function printReply(reply: Reply, json: boolean | undefined, readable: (result: JsonObject) => string[]): void {
  const { result, error, problem, text, outcome } = reply;
  const parts = result && !json ? readable(result) : [];
  for (const part of parts) print(inert(part));
  if (result && parts.length === 0) printJsonText(jsonAt(text, ['result']) ?? '');
  else if (error && json) printJsonText(jsonObject({ error: jsonAt(text, ['error']) }));
  if (problem && outcome !== 'cancelled')
    printProblem({ details: error && jsonAt(text, ['error', 'data']), ...problem });
  if (outcome === 'tool-error') printProblem({ code: 'tool-error', message: 'The tool reported an error.', fix: '' });
  if (outcome !== 'ok') process.exitCode = EXIT.failed;
}
