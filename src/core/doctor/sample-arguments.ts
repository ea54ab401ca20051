import { asList, asString, type JsonObject } from '#shared/catalog.ts';
import { asNumber, exactJson } from '#shared/schema/exact.ts';
import { propertiesOf, unionBranches } from '#shared/schema/resolve.ts';
import { tupleItems, typeOf } from '#shared/schema/type-label.ts';

const MAX_VALUES = 500;
const MAX_LENGTH = 1000;

/** Every name and address is from a range set aside for documentation, so that it reaches nobody. */
const BY_FORMAT = new Map([
  ['date', '2026-01-01'],
  ['time', '12:00:00Z'],
  ['date-time', '2026-01-01T12:00:00Z'],
  ['duration', 'PT1S'],
  ['email', 'someone@example.invalid'],
  ['hostname', 'example.invalid'],
  ['uri', 'https://example.invalid/'],
  ['url', 'https://example.invalid/'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
  ['uuid', '00000000-0000-4000-8000-000000000000'],
]);

function sampleNumber(schema: JsonObject): number {
  const bound = (keyword: string): number | undefined => asNumber(schema[keyword]);
  const low = bound('minimum') ?? bound('exclusiveMinimum') ?? -Infinity;
  const high = bound('maximum') ?? bound('exclusiveMaximum') ?? Infinity;
  const step = bound('multipleOf') ?? 1;
  const candidates = [
    step,
    Math.ceil(low / step) * step,
    (Math.floor(low / step) + 1) * step,
    (Math.ceil(high / step) - 1) * step,
  ];
  const fits = (value: number): boolean =>
    Number.isFinite(value) &&
    value >= low &&
    value <= high &&
    value !== bound('exclusiveMinimum') &&
    value !== bound('exclusiveMaximum');
  return candidates.find(fits) ?? (low + high) / 2;
}

/** The least arguments that fit a schema from `parseExact`, as JSON text. The schema's own values come first. */
export function sampleArguments(root: JsonObject): string {
  let valuesLeft = MAX_VALUES;
  const sample = (node: unknown): unknown => {
    if (valuesLeft-- <= 0) return null;
    const branches = unionBranches(node, root);
    const schema = branches.find((branch) => branch.type !== 'null') ?? branches[0] ?? {};
    const given = [schema.const, schema.default ?? undefined, asList(schema.examples)[0], asList(schema.enum)[0]];
    const own = node === root ? undefined : given.find((value) => value !== undefined);
    if (own !== undefined) return own;
    const atLeast = (keyword: string): number => Math.min(asNumber(schema[keyword]) ?? 0, MAX_LENGTH);
    switch (node === root ? 'object' : typeOf(schema)) {
      case 'object': {
        const required = propertiesOf(schema).filter((property) => property.required);
        return Object.fromEntries(required.map((property) => [property.name, sample(property.schema)]));
      }
      case 'array': {
        const tuple = tupleItems(schema);
        return Array.from({ length: Math.max(atLeast('minItems'), tuple.length) }, (_, index) =>
          sample(tuple[index] ?? schema.items),
        );
      }
      case 'integer':
      case 'number':
        return sampleNumber(schema);
      case 'boolean':
        return false;
      case 'null':
        return null;
      default:
        return (
          BY_FORMAT.get(asString(schema.format) ?? '') ??
          'test'.padEnd(atLeast('minLength'), 'x').slice(0, asNumber(schema.maxLength))
        );
    }
  };
  return exactJson(sample(root));
}
