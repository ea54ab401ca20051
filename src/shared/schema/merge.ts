import { asList, asObject, type JsonObject } from '../catalog.ts';
import { asNumber, exactJson } from './exact.ts';

type Combine = (first: unknown, second: unknown) => unknown;

const larger: Combine = (first, second) => (Number(asNumber(second)) > Number(asNumber(first)) ? second : first);
const smaller: Combine = (first, second) => (Number(asNumber(second)) < Number(asNumber(first)) ? second : first);

// Subschemas are joined unresolved, so that a recursive schema costs only as much as is looked at.
const both: Combine = (first, second) => {
  if (first === false || second === false) return false;
  return Array.isArray(first) || Array.isArray(second) ? first : { allOf: [first, second] };
};

const bothUnions =
  (keyword: string): Combine =>
  (first, second) =>
    asList(first).map((branch) => ({ allOf: [branch, { [keyword]: second }] }));

const bothMaps: Combine = (first, second) => {
  const merged = new Map(Object.entries(asObject(first)));
  for (const [name, schema] of Object.entries(asObject(second))) {
    merged.set(name, merged.has(name) ? both(merged.get(name), schema) : schema);
  }
  return Object.fromEntries(merged);
};

const commonTypes: Combine = (first, second) => {
  const [ours, theirs] = [[first].flat(), [second].flat()];
  const allows = (types: unknown[], type: unknown): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'));
  const common = [...new Set([...ours, ...theirs])].filter((type) => allows(ours, type) && allows(theirs, type));
  return common.length > 1 ? common : (common[0] ?? second);
};

const commonValues: Combine = (first, second) => {
  const allowed = new Set(asList(second).map(exactJson));
  return asList(first).filter((value) => allowed.has(exactJson(value)));
};

/** For any other keyword, the first schema that has it wins. */
const COMBINERS = new Map<string, Combine>([
  ['type', commonTypes],
  ['enum', commonValues],
  ['required', (first, second) => [...new Set([...asList(first), ...asList(second)])]],
  ['properties', bothMaps],
  ['patternProperties', bothMaps],
  ['items', both],
  ['additionalProperties', both],
  ['anyOf', bothUnions('anyOf')],
  ['oneOf', bothUnions('oneOf')],
  ...['minimum', 'exclusiveMinimum', 'minLength', 'minItems'].map((keyword) => [keyword, larger] as const),
  ...['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'].map((keyword) => [keyword, smaller] as const),
]);

/** One schema that says what all of these say, less the keywords in `omit`. */
export function mergeSchemas(schemas: JsonObject[], omit: ReadonlySet<string> = new Set()): JsonObject {
  const merged = new Map<string, unknown>();
  for (const schema of schemas) {
    for (const [keyword, value] of Object.entries(schema)) {
      if (omit.has(keyword)) continue;
      const combine = COMBINERS.get(keyword);
      if (!merged.has(keyword)) merged.set(keyword, value);
      else if (combine) merged.set(keyword, combine(merged.get(keyword), value));
    }
  }
  return Object.fromEntries(merged);
}
