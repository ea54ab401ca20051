import { asList, asObject, asString, type JsonObject } from '../catalog.ts';
import { exactJson } from '../schema/exact.ts';
import { tupleItems, typeOf } from '../schema/type-label.ts';

export interface Choice {
  /** JSON text, so the choice is sent in its own type. */
  text: string;
  label: string;
}

export type VariantKind = 'string' | 'number' | 'boolean' | 'choice' | 'object' | 'array' | 'tuple' | 'json';

/** One way to fill in a field. A union has several. */
export interface Variant {
  kind: VariantKind;
  schema: JsonObject;
  choices: Choice[];
}

const KIND_OF_TYPE = new Map<string | undefined, VariantKind>([
  ['string', 'string'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
  ['object', 'object'],
  ['array', 'array'],
]);

export const JSON_VARIANT: Variant = { kind: 'json', schema: {}, choices: [] };
/** With no type to go by, the user says whether `42` is text or a number. */
const UNTYPED: Variant[] = [{ kind: 'string', schema: {}, choices: [] }, JSON_VARIANT];

const enumChoices = new WeakMap<unknown[], Choice[]>();

function choiceOf(value: unknown, title: unknown): Choice {
  const text = exactJson(value);
  return { text, label: asString(title) ?? (asString(value) || text) };
}

function choicesOf(branch: JsonObject): Choice[] | undefined {
  if ('const' in branch) return [choiceOf(branch.const, branch.title)];
  const values = branch.enum;
  if (!Array.isArray(values)) return undefined;
  const titles = asList(branch.enumNames);
  // Hundreds of fields may point at one long enum.
  if (!enumChoices.has(values))
    enumChoices.set(
      values,
      values.map((value, at) => choiceOf(value, titles[at])),
    );
  return enumChoices.get(values);
}

function variantsOfBranch(schema: JsonObject): Variant[] {
  const kind = KIND_OF_TYPE.get(typeOf(schema));
  if (!kind) return 'not' in schema && Object.keys(asObject(schema.not)).length === 0 ? [] : UNTYPED;
  return [{ kind: kind === 'array' && tupleItems(schema).length > 0 ? 'tuple' : kind, schema, choices: [] }];
}

/** Sorts union branches into controls: all constants make one list, and null is a state, not a control. */
export function variantsOf(branches: JsonObject[]): { variants: Variant[]; nullable: boolean } {
  const variants = new Set<Variant>();
  const lists: Choice[][] = [];
  const list: Variant = { kind: 'choice', schema: {}, choices: [] };
  let nullable = false;
  for (const branch of branches) {
    const choices = choicesOf(branch);
    const allowsNull = typeOf(branch) === 'null' || branch.const === null || asList(branch.enum).includes(null);
    nullable ||= allowsNull;
    if (typeOf(branch) === 'null') continue;
    if (choices) lists.push(allowsNull ? choices.filter(({ text }) => text !== 'null') : choices);
    for (const variant of choices ? [list] : variantsOfBranch(branch)) variants.add(variant);
  }
  list.choices = lists.length === 1 ? (lists[0] ?? []) : [...new Map(lists.flat().map((c) => [c.text, c])).values()];
  if (list.choices.length === 0) variants.delete(list);
  return { variants: variants.size > 0 ? [...variants] : [JSON_VARIANT], nullable };
}
