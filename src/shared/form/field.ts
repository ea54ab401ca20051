import { asList, asObject, isObject, type JsonObject } from '../catalog.ts';
import { exactJson, parseExact } from '../schema/exact.ts';
import { propertiesOf, resolveSchema, unionBranches } from '../schema/resolve.ts';
import { tupleItems } from '../schema/type-label.ts';
import { JSON_VARIANT, variantsOf, type Variant } from './variant.ts';

/** Deeper values are edited as JSON. */
const MAX_DEPTH = 20;
/** How many fields required objects may unfold by themselves on one level. The rest wait for "add". */
const ROOM = 5000;

/** A named place in an object, or a position in a tuple. */
export interface Slot {
  name: string;
  field: Field;
  required: boolean;
  /** Whether it sends something when left alone. False where required objects would unfold without end. */
  implied: boolean;
}

type Declared = ReturnType<typeof propertiesOf>[number];

function declaredIn(variant: Variant, root: JsonObject): Declared[] {
  const { kind, schema } = variant;
  if (kind === 'tuple') {
    const least = typeof schema.minItems === 'number' ? schema.minItems : Infinity;
    return tupleItems(schema).map((item, at) => ({ name: String(at), schema: item, required: at < least }));
  }
  const declared = new Map(propertiesOf(schema).map((property) => [property.name, property]));
  for (const name of asList(schema.required)) {
    if (typeof name === 'string' && !declared.has(name))
      declared.set(name, { name, schema: restSchema(variant) || true, required: true });
  }
  const conditional = [schema.then, schema.else, ...Object.values(asObject(schema.dependentSchemas))];
  for (const property of conditional.flatMap((part) => propertiesOf(resolveSchema(part, root)))) {
    if (!declared.has(property.name)) declared.set(property.name, { ...property, required: false });
  }
  return [...declared.values()].filter((property) => property.schema !== false);
}

/** One place in a form. Its children are made when first asked for, so a recursive schema is a finite form. */
export class Field {
  readonly root: JsonObject;
  readonly schema: JsonObject;
  readonly defaultText?: string;
  readonly #ancestors: Variant[];
  readonly #slots = new Map<Variant, Slot[]>();
  readonly #rests = new Map<Variant, Field>();
  #room = ROOM;
  #sorted?: ReturnType<typeof variantsOf>;

  constructor(schema: unknown, root: JsonObject, ancestors: Variant[] = []) {
    this.root = root;
    this.schema = resolveSchema(schema, root);
    this.#ancestors = ancestors;
    if ('default' in this.schema && ancestors.length > 0) this.defaultText = exactJson(this.schema.default);
  }

  get variants(): Variant[] {
    return this.#alternatives().variants;
  }

  get nullable(): boolean {
    return this.#alternatives().nullable;
  }

  /** The declared members of an object, or the positions of a tuple. */
  slots(variant: Variant): Slot[] {
    const known = this.#slots.get(variant);
    if (known) return known;
    const slots = declaredIn(variant, this.root).map(({ name, schema, required }) => ({
      name,
      field: this.#child(schema, variant),
      required,
      implied: required,
    }));
    const unfolding = slots.filter(({ required, field }) => required && field.#width() > 0);
    for (const slot of unfolding) {
      slot.field.#room = this.#room / unfolding.length;
      slot.implied = slot.field.#width() <= slot.field.#room && !slot.field.#repeatsAncestor();
    }
    this.#slots.set(variant, slots);
    return slots;
  }

  /** What a list's items, a tuple's further items or an object's undeclared members are. */
  rest(variant: Variant): Field {
    const field = this.#rests.get(variant) ?? this.#child(restSchema(variant), variant);
    this.#rests.set(variant, field);
    return field;
  }

  #alternatives(): ReturnType<typeof variantsOf> {
    const isTooDeep = this.#ancestors.length > MAX_DEPTH;
    return (this.#sorted ??= variantsOf(isTooDeep ? [] : unionBranches(this.schema, this.root)));
  }

  #child(schema: unknown, variant: Variant): Field {
    return new Field(schema, this.root, [...this.#ancestors, variant]);
  }

  #width(): number {
    const { schema } = this.variants[0] ?? JSON_VARIANT;
    return Object.keys(asObject(schema.properties)).length + tupleItems(schema).length;
  }

  #repeatsAncestor(): boolean {
    const shapeOf = ({ schema }: Variant): unknown => schema.properties ?? schema.prefixItems ?? schema.items;
    return this.#ancestors.some((ancestor) => shapeOf(ancestor) === shapeOf(this.variants[0] ?? JSON_VARIANT));
  }
}

function restSchema({ kind, schema }: Variant): unknown {
  if (kind !== 'object') return Array.isArray(schema.items) ? schema.additionalItems : schema.items;
  // A server's patterns are never run in the window, so any of their schemas may apply.
  const patterned = Object.values(asObject(schema.patternProperties));
  if (patterned.length === 0) return schema.additionalProperties;
  return { anyOf: [...patterned, schema.additionalProperties].filter(Boolean) };
}

/** Whether to offer adding what the schema does not declare by name or position. */
export function takesMore(variant: Variant): boolean {
  const rest = restSchema(variant);
  if (rest !== undefined) return rest !== false;
  return variant.kind === 'array' || (variant.kind === 'object' && !('properties' in variant.schema));
}

const MAX_CACHED_FORMS = 16;
const forms = new Map<string, Field>();

function parseSchema(schemaText: string): JsonObject {
  try {
    const schema = parseExact(schemaText);
    return isObject(schema) ? schema : {};
  } catch {
    return {};
  }
}

/** The field at the top of a form. It is an object, whatever a broken schema says. */
export function formOf(schemaText: string): Field {
  let form = forms.get(schemaText);
  if (!form) {
    const root = parseSchema(schemaText);
    if (forms.size >= MAX_CACHED_FORMS) forms.clear();
    forms.set(schemaText, (form = new Field({ ...resolveSchema(root, root), type: 'object' }, root)));
  }
  return form;
}
