import { getLocation } from 'jsonc-parser';
import { asString } from '../catalog.ts';
import { typeLabel } from '../schema/type-label.ts';
import { type Field, formOf } from './field.ts';
import { blankOf } from './state.ts';
import { writeField } from './write.ts';

export interface Completion {
  kind: 'property' | 'value';
  label: string;
  insert: string;
  detail?: string;
  documentation?: string;
}

const MAX_FIELDS_AT_A_PATH = 100;

function childrenAt(field: Field, key: string | number): Field[] {
  return field.variants.flatMap((variant) => {
    if (!(typeof key === 'string' ? ['object'] : ['array', 'tuple']).includes(variant.kind)) return [];
    return field.slots(variant).find(({ name }) => name === String(key))?.field ?? field.rest(variant);
  });
}

function propertiesFor(field: Field): Completion[] {
  const slots = field.variants.flatMap((variant) => (variant.kind === 'object' ? field.slots(variant) : []));
  return slots.map(({ name, field: member, required }) => ({
    kind: 'property',
    label: JSON.stringify(name),
    insert: `${JSON.stringify(name)}: `,
    detail: typeLabel(member.schema, member.root) + (required ? ', required' : ''),
    documentation: asString(member.schema.description),
  }));
}

function valuesFor(field: Field): Completion[] {
  const texts = field.variants.flatMap((variant) => {
    if (variant.kind === 'choice') return variant.choices.map(({ text }) => text);
    return variant.kind === 'boolean' ? ['true', 'false'] : writeField(field, blankOf(variant), true);
  });
  return [field.defaultText, ...texts, field.nullable ? 'null' : undefined].flatMap((text) =>
    text ? { kind: 'value', label: text, insert: text } : [],
  );
}

/** What the schema allows at `offset` of JSON that is being typed, and the span that a pick replaces. */
export function completionsAt(
  schemaText: string,
  text: string,
  offset: number,
): { start: number; end: number; items: Completion[] } {
  const { path, isAtPropertyKey, previousNode } = getLocation(text, offset);
  let fields = [formOf(schemaText)];
  for (const key of isAtPropertyKey ? path.slice(0, -1) : path) {
    fields = fields.flatMap((field) => childrenAt(field, key)).slice(0, MAX_FIELDS_AT_A_PATH);
  }
  const items = new Map(fields.flatMap(isAtPropertyKey ? propertiesFor : valuesFor).map((item) => [item.label, item]));
  const tokenEnd = previousNode ? previousNode.offset + previousNode.length : -1;
  const wordLength = /\w*$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0].length ?? 0;
  const span =
    previousNode && offset <= tokenEnd
      ? { start: previousNode.offset, end: tokenEnd }
      : { start: offset - wordLength, end: offset };
  return { ...span, items: [...items.values()] };
}
