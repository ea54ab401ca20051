import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { clientName } from '#shared/config/client-names.ts';
import type { ExportRemarks } from '#shared/config/export.ts';
import { InputError } from '#shared/problem.ts';
import { secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { adaptServers } from './adapt.ts';
import type { ClientFormat } from './clients/format.ts';
import { clientFormat, entryFor, formatOf } from './clients/index.ts';
import { redactedDiff } from './diff.ts';
import { applyEdits, editsBetween, type Edit } from './edit.ts';
import { SYNONYMS } from './entry-keys.ts';
import { fileContents } from './export.ts';
import { fingerprint, type FileChange } from './file-change.ts';
import { findEntries } from './layout.ts';
import { installFile } from './locations.ts';
import { configOf, parseDocument } from './read.ts';
import { EDITORS, syntaxOf } from './syntax/index.ts';
import {
  isPlainTable,
  Literal,
  textOf,
  valueAt,
  type Document,
  type KeyPath,
  type PlainTable,
  type Table,
  type Value,
} from './syntax/value.ts';
import { decodeConfig, encodeConfig, readConfigBytes } from './text-file.ts';

interface Contents {
  text: string;
  document: Document;
}

interface OpenFile extends Contents {
  file: string;
  bytes: Buffer | null;
}

async function open(file: string): Promise<OpenFile> {
  const bytes = existsSync(file) ? readConfigBytes(file) : null;
  const text = bytes ? decodeConfig(bytes, file) : '';
  return { file, bytes, text, document: await parseDocument(text, file) };
}

function serversIn(document: Document, file: string): ServerSpec[] {
  return findEntries(document.root) ? configOf(document, file).servers : [];
}

function changeOf(before: OpenFile, after: Contents, remarks: ExportRemarks): FileChange {
  const { file, bytes } = before;
  const secrets = [before, after].flatMap(({ document }) => serversIn(document, file).flatMap(secretsOf));
  const diff = redactedDiff(before.text, after.text, secrets);
  return { file, diff, ...remarks, basis: fingerprint(bytes), bytes: encodeConfig(after.text, bytes) };
}

/** The keys that say how to reach a server. Every other key of an entry is the user's, and stays. */
const CONNECTION_KEYS = [
  ...SYNONYMS.flat(),
  'type',
  'transport',
  'transportType',
  'env_vars',
  'env_keys',
  'env_http_headers',
  'bearer_token_env_var',
];

function entryEdits(path: KeyPath, current: Value | undefined, entry: PlainTable): Edit[] {
  if (!(current instanceof Map)) return [{ path, value: entry }];
  const isEmpty = (value: Value | undefined): boolean => value instanceof Map && value.size === 0;
  const isHarmless = (key: string): boolean =>
    isEmpty(current.get(key)) ||
    { disabled: 'false', enabled: 'true', type: entry.command && 'stdio' }[key] === (textOf(current.get(key)) ?? null);
  const written = Object.keys(entry).filter((key) => CONNECTION_KEYS.includes(key) || !current.has(key));
  const stale = CONNECTION_KEYS.filter((key) => current.has(key) && !Object.hasOwn(entry, key) && !isHarmless(key));
  const options = entry.requestOptions;
  const headers = [...path, 'requestOptions', 'headers'];
  return [
    ...[...written, ...stale].flatMap((key) => editsBetween([...path, key], current.get(key), entry[key])),
    ...(current.has('requestOptions')
      ? editsBetween(
          headers,
          valueAt(current, 'requestOptions', 'headers'),
          isPlainTable(options) ? options.headers : undefined,
        )
      : []),
  ];
}

const refusal = (code: string, message: string, fix: string): InputError => new InputError({ code, message, fix });

/** Where the client's servers are in this file, which is at the top for a project file with no wrapper. */
function rootIn({ file, document: { root } }: OpenFile, format: ClientFormat): KeyPath {
  const holder = valueAt(root, format.root);
  const isUnset = holder === undefined || (holder instanceof Literal && holder.value === null);
  if (
    (root && !(root instanceof Map)) ||
    !(isUnset || (format.isList ? Array.isArray(holder) : holder instanceof Map))
  ) {
    const message = `${file} does not keep its servers as ${clientName(format.id)} does, under "${format.root}".`;
    throw refusal('wrong-shape', message, 'Check the client and the file.');
  }
  if (!isUnset || format.syntax !== 'json') return [format.root];
  const parent = findEntries(root)?.entries[0]?.path.slice(0, -1);
  const fits = parent?.at(-1) === format.root && parent[0] !== 'projects';
  return parent && (fits || (parent.length === 0 && format.id === 'copilot-cli')) ? parent : [format.root];
}

export interface InstallOptions {
  /** By default, the client's user file, or its file in `projectDir`. */
  file?: string;
  projectDir?: string;
  placeholders?: boolean;
}

/** Works out how to add these servers to a client's file, or to replace those of the same name. Writes nothing. */
export async function planInstall(
  servers: ServerSpec[],
  client: string,
  options: InstallOptions = {},
): Promise<FileChange> {
  const format = clientFormat(client);
  const before = await open(options.file ? resolve(options.file) : installFile(format, options.projectDir));
  const { file, text, document } = before;
  if (syntaxOf(text, file) !== format.syntax && (text.trim() || /\.(?:jsonc?|toml|ya?ml)$/i.test(file))) {
    throw refusal(
      'wrong-shape',
      `${clientName(format.id)} reads ${format.syntax.toUpperCase()}, which ${file} is not.`,
      'Check the client and the file.',
    );
  }
  const { servers: adapted, ...remarks } = adaptServers(servers, format, options);
  if (!text.trim()) {
    const made = (await EDITORS[format.syntax]()).stringify(fileContents(format, adapted));
    return changeOf(before, { text: made, document: await parseDocument(made, file) }, remarks);
  }
  const root = rootIn(before, format);
  const holder = valueAt(document.root, ...root);
  const names = Array.isArray(holder) ? holder.map((entry) => textOf(valueAt(entry, 'name'))) : [];
  const inputsPath = [...root.slice(0, -1), 'inputs'];
  const declared = valueAt(document.root, ...inputsPath);
  const ids: unknown[] = Array.isArray(declared) ? declared.map((input) => textOf(valueAt(input, 'id'))) : [];
  const edits = adapted.flatMap(({ spec: { name }, entry, inputs }) => {
    if (!names.includes(name)) names.push(name);
    const path = [...root, format.isList ? names.lastIndexOf(name) : name];
    const current = valueAt(document.root, ...path);
    const replacing = entryEdits(path, current, entry);
    if (current !== undefined && replacing.length > 0)
      remarks.notes.push(`This replaces the server "${name}" that is already there.`);
    const added = inputs
      .filter(({ id }) => !ids.includes(id))
      .map((input) => ({ path: [...inputsPath, ids.push(input.id) - 1], value: input }));
    return [...replacing, ...added];
  });
  return changeOf(before, await applyEdits(file, text, document, edits), remarks);
}

const essentials = ({
  name,
  transport,
  command,
  args,
  env,
  cwd,
  url,
  headers,
  disabled,
  envFile,
}: ServerSpec): Record<string, unknown> => {
  return { name, transport, command, args, env, cwd, url, headers, disabled, envFile: envFile || undefined };
};

/** Only the keys that change, in the spelling and nesting that the entry already has. */
function sparingEdits(path: KeyPath, current: Table, from: PlainTable, to: PlainTable): Edit[] {
  const changed = Object.keys({ ...from, ...to }).filter((key) => !isDeepStrictEqual(from[key], to[key]));
  const nesting = ['transport', 'command'].find((key) => current.get(key) instanceof Map);
  return changed.flatMap((key) => {
    const isNested = nesting && !['disabled', 'enabled', 'name'].includes(key);
    const holder = isNested ? (current.get(nesting) as Table) : current;
    const synonyms = key === 'command' ? ['path', 'cmd'] : SYNONYMS.slice(0, -1).find((keys) => keys.includes(key));
    const own = synonyms?.find((other) => holder.has(other)) ?? key;
    return editsBetween([...path, ...(isNested ? [nesting] : []), own], holder.get(own), to[key]);
  });
}

/**
 * Works out how to make the entry at `spec.origin` say what `spec` says, with variables and paths as they are written.
 * Pass the entry as it was read as `expected` to refuse when it has been edited since. Writes nothing.
 */
export async function planEntryUpdate(spec: ServerSpec, expected?: ServerSpec): Promise<FileChange> {
  if (!spec.origin?.file)
    throw refusal('no-config-file', `"${spec.name}" does not come from a file.`, 'Install it into a client instead.');
  const before = await open(spec.origin.file);
  const { file, text, document } = before;
  const { path } = spec.origin;
  const at = (contents: Contents, place: KeyPath): ServerSpec | undefined =>
    serversIn(contents.document, file).find(({ origin }) => isDeepStrictEqual(origin?.path, place));
  const current = at(before, path);
  if (!current || (expected && !isDeepStrictEqual(essentials(current), essentials(expected)))) {
    throw refusal(
      'file-changed',
      `"${spec.name}" has changed in ${file} since Sonde read it.`,
      'Look at the file, then try again.',
    );
  }
  const format = formatOf(current);
  const isRenamed = spec.name !== current.name && typeof path.at(-1) === 'string';
  const newPath = isRenamed ? [...path.slice(0, -1), spec.name] : path;
  if (isRenamed && valueAt(document.root, ...newPath) !== undefined) {
    throw refusal('duplicate-name', `${file} already has a server called "${spec.name}".`, 'Choose another name.');
  }
  const entry = valueAt(document.root, ...path) as Table;
  const wanted = entryFor(format, spec);
  const canReach = !format.lacks?.includes(spec.transport) || spec.transport === current.transport;
  let lost = ['transport'];
  for (const edits of canReach
    ? [sparingEdits(path, entry, entryFor(format, current), wanted), entryEdits(path, entry, wanted)]
    : []) {
    const after = await applyEdits(file, text, document, [
      ...edits,
      ...(isRenamed ? [{ path, rename: spec.name }] : []),
    ]);
    // A bare entry has no name of its own.
    const result = essentials({ ...(at(after, newPath) ?? current), ...(path.length === 0 && { name: spec.name }) });
    lost = Object.entries(essentials(spec)).flatMap(([field, value]) =>
      isDeepStrictEqual(value, result[field]) ? [] : field,
    );
    if (lost.length === 0)
      return changeOf(before, after, { notes: [], secrets: secretsOf(spec).map(({ name }) => name) });
  }
  const message = `${clientName(format.id)}'s format cannot express this change of ${lost.join(' and ')}.`;
  throw refusal('cannot-express', message, 'Keep it as a local override, or undo that part of the edit.');
}
