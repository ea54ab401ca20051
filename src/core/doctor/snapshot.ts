import { asObject, isObject, LIST_KINDS } from '#shared/catalog.ts';
import { ALL_FEATURES } from '#shared/client-settings.ts';
import type { Catalog, JsonObject, ListKind, ServerIdentity } from '#shared/catalog.ts';
import { jsonObject, prettyJson } from '#shared/json-text.ts';
import { InputError, SondeError } from '#shared/problem.ts';
import { exactJson, parseExact, asNumber } from '#shared/schema/exact.ts';
import { strictJson } from '../config/syntax/strict-json.ts';
import { readTextFile } from '../config/text-file.ts';
import type { Redactor } from '../secrets/redactor.ts';
import { hidesEntries } from './list-faults.ts';
import { MAX_NESTING, nestsTooDeeply } from './schema-nodes.ts';

/** As the window connects, since a server may list some tools only for a client that can sample or elicit. */
export const SNAPSHOT_CLIENT = { offers: ALL_FEATURES };

const VERSION = 1;

/** Parsed with `parseExact`, with every object's keys sorted. */
export type Snapshot = { server: JsonObject } & Record<ListKind, JsonObject[]>;

export const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** Sorts keys, and `required` lists, which some servers build from unordered sets. */
function sorted(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) {
    const isNameSet = key === 'required' && value.every((item) => typeof item === 'string');
    return isNameSet ? value.toSorted(byCodeUnit) : value.map((item) => sorted(item));
  }
  if (!isObject(value)) return value;
  const names = Object.keys(value).sort(byCodeUnit);
  return Object.fromEntries(names.map((name) => [name, sorted(value[name], name)]));
}

function sortedText(text: string, subject: string): string {
  const value = parseExact(text);
  if (!nestsTooDeeply(value)) return exactJson(sorted(value));
  throw new SondeError({
    code: 'nested-too-deeply',
    message: `${subject} nests more than ${MAX_NESTING} levels deep, so no snapshot was made.`,
    fix: 'Flatten its schema, for example by moving repeated parts to $defs.',
  });
}

/**
 * A catalog as stable, sorted JSON without secrets, to commit or to compare.
 * It throws where a list is incomplete, since the missing entries would later read as removed.
 */
export function snapshotText(identity: ServerIdentity, catalog: Catalog, redactor: Redactor): string {
  const lists = LIST_KINDS.map((kind): [string, string] => {
    const { entries, problem } = catalog[kind];
    if (problem && hidesEntries(catalog[kind]))
      throw new SondeError({ ...problem, message: `No snapshot was made. ${problem.message}` });
    const texts = entries
      .map(({ key, text }) => ({ key, text: sortedText(text, key) }))
      .sort((a, b) => byCodeUnit(a.key, b.key) || byCodeUnit(a.text, b.text));
    return [kind, `[${texts.map(({ text }) => text).join(',')}]`];
  });
  const { name, version, capabilities, instructions } = identity;
  const server = sortedText(JSON.stringify({ name, version, capabilities, instructions }), 'The handshake');
  const whole = jsonObject({ version: String(VERSION), server, ...Object.fromEntries(lists) });
  return `${prettyJson(redactor.redact(whole))}\n`;
}

/** `source` names the text in errors. */
export function parseSnapshot(text: string, source = 'The snapshot'): Snapshot {
  const refuse = (code: string, cause: string, fix = 'Make one with: sonde snapshot TARGET > FILE'): InputError =>
    new InputError({ code, message: `${source} ${cause}`, fix });
  if (text.trim() === '') throw refuse('not-a-snapshot', 'is empty.');
  const stored = asObject(parseExact(strictJson(text, source)));
  const version = asNumber(stored.version) ?? 0;
  if (version > VERSION) {
    throw refuse('newer-format', 'was written by a newer version of Sonde.', 'Update Sonde.');
  }
  const wrong = version === VERSION ? LIST_KINDS.find((kind) => !Array.isArray(stored[kind])) : 'version';
  if (wrong) throw refuse('not-a-snapshot', `is not a snapshot: its "${wrong}" is missing or wrong.`);
  if (nestsTooDeeply(stored, MAX_NESTING + 2)) throw refuse('nested-too-deeply', `nests over ${MAX_NESTING} levels.`);
  const lists = LIST_KINDS.map((kind) => [kind, (sorted(stored[kind]) as unknown[]).map(asObject)]);
  return { server: asObject(sorted(stored.server)), ...Object.fromEntries(lists) } as Snapshot;
}

export function readSnapshot(path: string): Snapshot {
  return parseSnapshot(readTextFile(path), path);
}
