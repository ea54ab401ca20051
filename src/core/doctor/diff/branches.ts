import { asList, asObject, isObject, type JsonObject } from '#shared/catalog.ts';
import { refOf, refTarget } from '#shared/schema/refs.ts';
import { MAX_NESTING, stringsOf } from '../schema-nodes.ts';
import { activeKeywords } from './sameness.ts';
import { typeAllows, typeOfValue, VALUE_TYPES, valueKey, type ValueType } from './values.ts';

const MAX_BRANCHES = 512;
const MAX_STEPS = 100_000;

/** Types with so few values that each is a case of its own. */
const SMALL_TYPES: Partial<Record<ValueType, unknown[]>> = { boolean: [true, false], null: [null] };

/** Thrown when a comparison would cost too much. The change then counts as one that cannot be judged. */
export class TooComplex extends Error {}

/** One way to satisfy a schema: meet the plain keywords of all `parts`, and match none of `excluded`. */
export interface Branch {
  parts: JsonObject[];
  /** From `not`, and from the other branches of a `oneOf`. */
  excluded: unknown[];
}

/** The values of one type, or the one value, that a branch allows. */
export interface Case extends Branch {
  type: ValueType;
  /** A list of one, since the value may be null. */
  only?: [unknown];
}

/** Takes the schemas of one document apart into branches, so that `$ref`s and unions need no care elsewhere. */
export class BranchReader {
  readonly root: JsonObject;
  readonly #enumKeys = new Map<unknown, Set<string>>();
  #steps = 0;

  constructor(root: JsonObject) {
    this.root = root;
  }

  spend(steps = 1): void {
    if ((this.#steps += steps) > MAX_STEPS) throw new TooComplex();
  }

  /** The branches of a value that must meet all of `schemas`. */
  branches(schemas: unknown[], open: JsonObject[] = []): Branch[] {
    return schemas.reduce<Branch[]>(
      (all, next) => this.#both(all, this.#expand(next, open)),
      [{ parts: [], excluded: [] }],
    );
  }

  cases(branch: Branch): Case[] {
    const listing = branch.parts.find((part) => 'const' in part || Array.isArray(part.enum));
    const { parts, excluded } = branch;
    const ofValue = (value: unknown): Case => ({ parts, excluded, type: typeOfValue(value), only: [value] });
    const ofType = (type: ValueType): Case[] => SMALL_TYPES[type]?.map(ofValue) ?? [{ parts, excluded, type }];
    const candidates = listing
      ? ('const' in listing ? [listing.const] : asList(listing.enum)).map(ofValue)
      : VALUE_TYPES.filter((type) => allowsType(branch, type)).flatMap(ofType);
    this.spend(candidates.length);
    return candidates.filter((each) => allowsType(branch, each.type) && this.allowsValue(branch, each));
  }

  /** Whether the `enum`s and `const`s of a branch let all of a case through. */
  allowsValue({ parts }: Branch, { only }: Case): boolean {
    const key = only ? valueKey(only[0]) : '';
    return parts.every((part) => {
      if ('const' in part && valueKey(part.const) !== key) return false;
      if (!Array.isArray(part.enum)) return true;
      if (!this.#enumKeys.has(part.enum)) this.#enumKeys.set(part.enum, new Set(part.enum.map(valueKey)));
      return this.#enumKeys.get(part.enum)?.has(key);
    });
  }

  #expand(schema: unknown, open: JsonObject[]): Branch[] {
    if (!isObject(schema)) return schema === false ? [] : this.branches([]);
    if (open.includes(schema)) throw new TooComplex();
    if (open.length > MAX_NESTING) throw new TooComplex();
    const inner = [...open, schema];
    const target = refOf(schema) === undefined ? true : refTarget(schema, this.root);
    // A reference that leads nowhere can only be compared by its text.
    const parts = target === undefined ? [schema, { 'unresolved $ref': refOf(schema) }] : [schema];
    const own = [{ parts, excluded: 'not' in schema ? [schema.not] : [] }];
    let all = this.#both(own, this.branches([target, ...asList(schema.allOf)], inner));
    for (const keyword of ['anyOf', 'oneOf']) {
      const options = schema[keyword];
      if (!Array.isArray(options)) continue;
      const values = listedValues(options);
      const ways = values
        ? [{ parts: [{ enum: values }], excluded: [] }]
        : options.flatMap((option, index) => {
            const excluded = keyword === 'oneOf' ? options.toSpliced(index, 1) : [];
            return this.#both([{ parts: [], excluded }], this.#expand(option, inner));
          });
      all = this.#both(all, ways);
    }
    return all;
  }

  #both(first: Branch[], second: Branch[]): Branch[] {
    if (first.length * second.length > MAX_BRANCHES) throw new TooComplex();
    this.spend(first.length * second.length);
    return first.flatMap((a) =>
      second.map((b) => ({ parts: [...a.parts, ...b.parts], excluded: [...a.excluded, ...b.excluded] })),
    );
  }
}

/** The values of a union that is only an enum with a title on each value. */
function listedValues(options: unknown[]): unknown[] | undefined {
  const isValue = (option: unknown): boolean =>
    isObject(option) &&
    'const' in option &&
    typeAllows(option, typeOfValue(option.const)) &&
    activeKeywords(option).every((keyword) => keyword === 'const' || keyword === 'type');
  const values = options.every(isValue) ? options.map((option) => asObject(option).const) : undefined;
  return values && new Set(values.map(valueKey)).size === values.length ? values : undefined;
}

export function allowsType({ parts }: Branch, type: ValueType): boolean {
  return parts.every((part) => typeAllows(part, type));
}

/** Each value that the parts of a branch give a keyword. */
export function stated({ parts }: Branch, keyword: string): unknown[] {
  return parts.filter((part) => Object.hasOwn(part, keyword)).map((part) => part[keyword]);
}

export function requiredNames(branch: Branch): Set<string> {
  return new Set(stated(branch, 'required').flatMap(stringsOf));
}

export function declaredNames(branch: Branch): Set<string> {
  const described = stated(branch, 'properties').flatMap((properties) => Object.keys(asObject(properties)));
  return new Set([...described, ...requiredNames(branch)]);
}

/** The schemas that a property must meet. Patterns are never run, so where one might apply, nothing is added. */
export function propertySchemas({ parts }: Branch, name: string): unknown[] {
  return parts.flatMap((part) => {
    const properties = asObject(part.properties);
    if (Object.hasOwn(properties, name)) return [properties[name]];
    return 'additionalProperties' in part && !('patternProperties' in part) ? [part.additionalProperties] : [];
  });
}

const tupleOf = (part: JsonObject): unknown[] => asList(Array.isArray(part.items) ? part.items : part.prefixItems);

export function tupleLength({ parts }: Branch): number {
  return Math.max(0, ...parts.map((part) => tupleOf(part).length));
}

export function itemSchemas({ parts }: Branch, index: number): unknown[] {
  return parts
    .map((part) => tupleOf(part)[index] ?? (Array.isArray(part.items) ? part.additionalItems : part.items))
    .filter((schema) => schema !== undefined);
}
