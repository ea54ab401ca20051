import { isDeepStrictEqual } from 'node:util';
import { editsBetween, type Edit } from './edit.ts';
import { SYNONYMS } from './entry-keys.ts';
import {
  isPlainTable,
  textOf,
  valueAt,
  type KeyPath,
  type PlainTable,
  type Table,
  type Value,
} from './syntax/value.ts';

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

export function entryEdits(path: KeyPath, current: Value | undefined, entry: PlainTable): Edit[] {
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

/** Only the keys that change, in the spelling and nesting that the entry already has. */
export function sparingEdits(path: KeyPath, current: Table, from: PlainTable, to: PlainTable): Edit[] {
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
