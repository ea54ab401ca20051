import { resolve } from 'node:path';
import type { ClientId } from '#shared/config/client-names.ts';
import { nameForCommand } from '#shared/config/command-line.ts';
import { InputError, problemOf, type Problem } from '#shared/problem.ts';
import { type ServerOrigin, serverSpec, type ServerSpec } from '#shared/server.ts';
import { clientFormat } from './clients/index.ts';
import { keyNotes } from './entry-keys.ts';
import { isDisabled, readEntry } from './entry.ts';
import { findEntries, ROOT_KEYS, type FoundEntry } from './layout.ts';
import { identifyFile } from './locations.ts';
import { PARSERS, syntaxOf } from './syntax/index.ts';
import { textOf, valueAt, type Document, type Table, type Value, namingSource } from './syntax/value.ts';
import { readTextFile } from './text-file.ts';

export interface ParsedConfig {
  client: string;
  servers: ServerSpec[];
  /** Entries that could not be loaded, and keys written twice. */
  problems: Problem[];
}

export interface ReadConfig extends ParsedConfig {
  /** The servers, and among them a stand-in for each entry that could not be loaded. */
  entries: ServerSpec[];
}

export async function readConfigFile(path: string): Promise<ReadConfig> {
  const file = resolve(path);
  return parseConfig(readTextFile(file), { file });
}

export async function parseDocument(text: string, file: string | null): Promise<Document> {
  const { parse } = await PARSERS[syntaxOf(text, file)]();
  return namingSource(file ?? 'The text', () => parse(text));
}

function inputsOf(root: Value | undefined, spec: ServerSpec): ServerOrigin['inputs'] {
  const declared = valueAt(root, 'inputs') ?? valueAt(root, 'mcp', 'inputs');
  if (!Array.isArray(declared)) return undefined;
  const written = JSON.stringify(spec);
  return declared
    .map((input) => ({
      id: textOf(valueAt(input, 'id')) ?? '',
      description: textOf(valueAt(input, 'description')),
      secret: textOf(valueAt(input, 'password')) === 'true',
      default: textOf(valueAt(input, 'default')),
    }))
    .filter(({ id }) => written.includes(`\${input:${id}}`));
}

function duplicateProblems({ duplicates }: Document, entries: FoundEntry[]): Problem[] {
  return duplicates
    .filter((twice) => entries.some(({ path }) => path.slice(0, twice.length).every((key, at) => key === twice[at])))
    .map((path) => ({
      code: 'duplicate-key',
      message: `"${path.join('.')}" is written more than once, and only the last one counts.`,
      fix: 'Rename or remove the others.',
    }));
}

/** Drops a byte order mark and a README's code fence, and mends old Mac line ends. No line moves. */
function tidied(text: string): string {
  const bare = text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n');
  return /^\s*```/.test(bare) ? bare.replace(/^[ \t]*```.*/gm, '') : bare;
}

export async function parseConfig(
  text: string,
  options: { file?: string; client?: ClientId } = {},
): Promise<ReadConfig> {
  const file = options.file ? resolve(options.file) : null;
  const document = await parseDocument(tidied(text), file);
  return configOf(document, file, options.client);
}

export function configOf(document: Document, file: string | null, writtenFor?: ClientId): ReadConfig {
  const known = identifyFile(file);
  const layout = findEntries(document.root);
  if (!layout && !known.client) {
    throw new InputError({
      code: 'not-a-config',
      message: `${file ?? 'The text'} ${document.root ? 'holds no MCP servers' : 'is empty'}. Sonde looked for ${ROOT_KEYS}, and for entries with a "command" or a "url".`,
      fix: 'Choose a client\'s MCP config, or write one as {"mcpServers": {"name": {"command": "..."}}}.',
    });
  }
  const client = known.client ?? writtenFor ?? layout?.client ?? 'generic';
  const format = clientFormat(client);
  const found = layout?.entries ?? [];
  const entries = found.map(({ name, path, value, projectDir = known.projectDir, disabled = false }): ServerSpec => {
    const place = { file, client, projectDir, path };
    try {
      const { spec, notes } = readEntry(name ?? '', value, format.bareUrl ?? 'http');
      notes.push(...keyNotes(value as Table, spec, format, known.client !== undefined));
      const inputs = inputsOf(document.root, spec);
      const origin = { ...place, ...(inputs?.length && { inputs }), ...(notes.length > 0 && { notes }) };
      const fallbackName = /\/\/(?:[^/]*@)?([^/?#]+)/.exec(spec.url ?? '')?.[1];
      spec.name = name || fallbackName || nameForCommand([spec.command ?? '', ...spec.args]);
      return { ...spec, disabled: spec.disabled || disabled, origin };
    } catch (error) {
      const problem = problemOf(error);
      const label = name ?? (path.join('.') || 'without a name');
      const reason = problem.code === 'broken-entry' ? problem.message : `cannot be read. ${problem.message}`;
      const fault = { ...problem, message: `Server "${label}" ${reason}` };
      return serverSpec({ name: label, disabled: disabled || isDisabled(value), origin: { ...place, fault } });
    }
  });
  const problems = [...duplicateProblems(document, found), ...entries.flatMap(({ origin }) => origin?.fault ?? [])];
  return { client, entries, servers: entries.filter(({ origin }) => !origin?.fault), problems };
}
