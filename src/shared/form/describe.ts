import { asString } from '../catalog.ts';
import { asNumber, exactJson } from '../schema/exact.ts';
import { typeLabel, typeOf } from '../schema/type-label.ts';
import type { Field } from './field.ts';
import { constantOf } from './state.ts';
import type { Variant } from './variant.ts';

function range(least: unknown, most: unknown, unit = ''): string | undefined {
  // Zod states the safe integer range for every integer, which tells the reader nothing.
  const stated = (bound: unknown): string | undefined =>
    Math.abs(asNumber(bound) ?? Infinity) < Number.MAX_SAFE_INTEGER ? exactJson(bound) : undefined;
  const [from, to] = [stated(least), stated(most)];
  if (from && to) return `${from === to ? from : `${from} to ${to}`}${unit}`;
  return from ? `at least ${from}${unit}` : to && `at most ${to}${unit}`;
}

function labelled(label: string, value: unknown): string | undefined {
  return asNumber(value) === undefined ? undefined : `${label} ${exactJson(value)}`;
}

/** The type and its limits, as shown beside a field's name: `integer, 1 to 100`. */
export function summaryOf(field: Field, { schema }: Variant): string {
  return [
    typeLabel(field.schema, field.root),
    asString(schema.format),
    range(schema.minimum, schema.maximum),
    labelled('above', schema.exclusiveMinimum),
    labelled('below', schema.exclusiveMaximum),
    labelled('in steps of', schema.multipleOf),
    range(schema.minLength, schema.maxLength, ' characters'),
    range(schema.minItems, schema.maxItems, ' items'),
    schema.format === undefined && asString(schema.pattern) && `/${schema.pattern}/`,
    field.schema.deprecated === true && 'deprecated',
    asString(field.schema.$ref) && `unresolved $ref ${field.schema.$ref}`,
  ]
    .filter(Boolean)
    .join(', ');
}

const KIND_NAMES: Partial<Record<Variant['kind'], string>> = { json: 'JSON', choice: 'enum', tuple: 'tuple' };

/** How an alternative of a union is named in its picker. */
export function variantLabel(field: Field, variant: Variant): string {
  const title = asString(variant.schema.title);
  if (variant.kind === 'array') return title ?? typeLabel(variant.schema, field.root);
  if (variant.kind !== 'object') {
    const type = KIND_NAMES[variant.kind] ?? typeOf(variant.schema) ?? variant.kind;
    return title ?? [type, asString(variant.schema.format)].filter(Boolean).join(', ');
  }
  const slots = field.slots(variant);
  const required = slots.filter((slot) => slot.required);
  const names = (required.length > 0 ? required : slots).slice(0, 4).map((slot) => slot.name);
  const constant = slots.map(constantOf).find(Boolean);
  return constant?.label ?? title ?? (names.length > 0 ? `object with ${names.join(', ')}` : 'object');
}
