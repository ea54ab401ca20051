import { asList, asObject, asString, type JsonObject } from '#shared/catalog.ts';
import type { Change } from '#shared/doctor/changes.ts';
import { exactJson } from '#shared/schema/exact.ts';
import { schemaChanges, type Verdict } from './schema-changes.ts';
import { valueKey } from './values.ts';

/** Judges one field of an entry, given that it differs. */
type Judge = (before: unknown, after: unknown, field: string) => Verdict[];

const shown = (value: unknown): string => (value === undefined ? '' : (asString(value) ?? exactJson(value)));

const prose: Judge = (before, after, field) => [
  { breaking: false, message: `The ${field} changed.`, before: shown(before), after: shown(after) },
];

const unjudged: Judge = (before, after, field) => [
  {
    breaking: true,
    message: `"${field}" changed; the effect cannot be judged.`,
    before: shown(before),
    after: shown(after),
  },
];

/** Judges each member of an object that differs. */
function members(before: unknown, after: unknown, judges: Record<string, Judge>, otherwise = unjudged): Verdict[] {
  const [old, current] = [new Map(Object.entries(asObject(before))), new Map(Object.entries(asObject(after)))];
  return [...new Set([...old.keys(), ...current.keys()])]
    .filter((field) => valueKey(old.get(field)) !== valueKey(current.get(field)))
    .flatMap((field) => {
      const judge = (Object.hasOwn(judges, field) && judges[field]) || otherwise;
      return judge(old.get(field), current.get(field), field);
    });
}

const setting =
  (breaks: (before: unknown, after: unknown) => boolean, consequence = ''): Judge =>
  (before, after, field) => {
    const breaking = breaks(before, after);
    const message = `${field} went from ${shown(before) || 'unset'} to ${shown(after) || 'unset'}`;
    return [{ breaking, message: `${message}${breaking ? consequence : ''}.` }];
  };

// Unset, readOnlyHint and idempotentHint are false, and destructiveHint and openWorldHint are true.
const HINTS: Record<string, Judge> = {
  title: prose,
  readOnlyHint: setting((before) => before === true, ': the tool may now change things'),
  // Unset means true, but a caller that goes by the written hint now asks first or refuses.
  destructiveHint: setting((before, after) => before === false || after === true, ': the tool is now destructive'),
  idempotentHint: setting((before) => before === true, ': a retry is no longer safe'),
  openWorldHint: setting((before) => before === false, ': the tool may now reach outside systems'),
};

/** Two of the hints mean nothing for a tool that is read-only, unless it also claims to be destructive. */
const toolAnnotations: Judge = (before, after) => {
  if (asObject(after).readOnlyHint !== true) return members(before, after, HINTS);
  const destructiveHint = setting((_, now) => now === true, ': the tool is now destructive');
  return members(before, after, { ...HINTS, destructiveHint, idempotentHint: setting(() => false) });
};

const outputSchema: Judge = (before, after) => {
  if (after === undefined) return [{ breaking: true, message: 'The output schema was removed.' }];
  if (before !== undefined) return schemaChanges('output', before, after);
  return [{ breaking: false, message: 'An output schema was added.', before: '', after: shown(after) }];
};

const promptArguments: Judge = (before, after) => {
  const byName = (list: unknown): JsonObject =>
    Object.fromEntries(asList(list).map((argument) => [shown(asObject(argument).name), argument]));
  return members(byName(before), byName(after), {}, (old, current, name) => {
    const what = `Argument "${name}"`;
    const { required, description } = asObject(current);
    if (current === undefined) return [{ breaking: true, message: `${what} was removed.` }];
    if (old === undefined) {
      const message = `${what} is new and ${required === true ? 'required' : 'optional'}.`;
      return [
        { breaking: required === true, message, ...(description ? { before: '', after: shown(description) } : {}) },
      ];
    }
    const judges = { title: prose, description: prose, required: setting((_, now) => now === true) };
    return members(old, current, judges).map((verdict) => ({ ...verdict, message: `${what}: ${verdict.message}` }));
  });
};

const capability: Judge = (before, after, name) => {
  if (after === undefined || (before === true && after !== true)) {
    return [{ breaking: true, message: `The capability "${name}" was withdrawn.` }];
  }
  if (typeof before !== 'object')
    return [{ breaking: false, message: `The capability "${name}" is now ${shown(after)}.` }];
  return members(before, after, {}, (old, current, inner) =>
    old === false && current === undefined ? [] : capability(old, current, `${name}.${inner}`),
  );
};

const COMMON = { title: prose, description: prose, icons: prose };
const RESOURCE = {
  ...COMMON,
  name: prose,
  mimeType: setting((before) => before !== undefined),
  // These describe the contents, which change in normal use.
  size: () => [],
  annotations: (before, after) => members(before, after, { lastModified: () => [] }, prose),
} satisfies Record<string, Judge>;

/** A field that is not listed here cannot be judged, so a change to it counts as breaking. */
const FIELDS: Record<Change['kind'], Record<string, Judge>> = {
  server: {
    name: prose,
    version: () => [],
    instructions: prose,
    capabilities: (before, after) => members(before, after, {}, capability),
  },
  tool: {
    ...COMMON,
    inputSchema: (before, after) => schemaChanges('input', before, after),
    outputSchema,
    annotations: toolAnnotations,
    execution: (before, after) =>
      members(before, after, {
        taskSupport: setting((was = 'forbidden', now = 'forbidden') => now !== 'optional' && now !== was),
      }),
  },
  prompt: { ...COMMON, arguments: promptArguments },
  resource: RESOURCE,
  'resource template': RESOURCE,
};

export function fieldChanges(kind: Change['kind'], before: JsonObject, after: JsonObject): Verdict[] {
  return members(before, after, FIELDS[kind]);
}
