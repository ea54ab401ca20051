import { asList, asObject, isObject, type JsonObject } from '../catalog.ts';
import { mergeSchemas } from './merge.ts';
import { refOf, refTarget } from './refs.ts';

/** How many schemas one `allOf` and `$ref` chain may join, and how many nested unions one value may open. */
const MAX_PARTS = 256;
const MAX_UNIONS = 64;

const INDIRECTIONS = new Set(['$ref', '$dynamicRef', '$recursiveRef', 'allOf']);
const NOT_INHERITED = ['title', 'description', 'default', 'examples', '$defs', 'definitions', '$schema', '$id'];
const NEVER: JsonObject = { not: {} };

/**
 * The schema with its `$ref` followed and its `allOf` merged, one level deep: resolve its properties as you reach them.
 * A `$ref` that leads nowhere stays in the result. `false` becomes `{not: {}}`, and what is no schema becomes `{}`.
 */
export function resolveSchema(schema: unknown, root: JsonObject): JsonObject {
  if (!isObject(schema)) return schema === false ? NEVER : {};
  if (refOf(schema) === undefined && !('allOf' in schema)) return schema;
  const parts = new Set([schema]);
  let dangling: string | undefined;
  for (const part of parts) {
    const target = refTarget(part, root);
    if (target === undefined) dangling ??= refOf(part);
    for (const next of [target, ...asList(part.allOf)]) {
      if (parts.size < MAX_PARTS && (isObject(next) || next === false)) parts.add(next || NEVER);
    }
  }
  const merged = mergeSchemas([...parts], INDIRECTIONS);
  return dangling === undefined ? merged : { ...merged, $ref: dangling };
}

const mergedUnions = new WeakMap<unknown[], { siblings: [string, unknown][]; branches: JsonObject[] }>();

/** Remembered, since hundreds of fields may point at one union of thousands of constants. */
function withSiblings(union: unknown[], siblings: JsonObject, root: JsonObject): JsonObject[] {
  const entries = Object.entries(siblings);
  const known = mergedUnions.get(union);
  if (known?.siblings.length === entries.length && known.siblings.every(([key, value]) => siblings[key] === value)) {
    return known.branches;
  }
  const branches = union.map((branch) => mergeSchemas([siblings, resolveSchema(branch, root)]));
  mergedUnions.set(union, { siblings: entries, branches });
  return branches;
}

/**
 * The resolved alternatives of `anyOf`, `oneOf` and a list of types, flattened, each with the constraints that stood
 * beside the union. Null is a branch like any other. A schema that is no union is its own only branch.
 */
export function unionBranches(schema: unknown, root: JsonObject): JsonObject[] {
  let unionsLeft = MAX_UNIONS;
  const expand = (node: JsonObject, open: unknown[]): JsonObject[] => {
    const keyword = ['oneOf', 'anyOf'].find((name) => asList(node[name]).length > 0);
    if (keyword === undefined) {
      if (!Array.isArray(node.type) && !(node.nullable === true && node.type)) return [node];
      const types = new Set([node.type, node.nullable === true ? 'null' : []].flat());
      return [...types].map((type) => ({ ...node, type }));
    }
    if (open.includes(node[keyword]) || unionsLeft-- <= 0) return [];
    const siblings = mergeSchemas([node], new Set([keyword, ...NOT_INHERITED]));
    const within = [...open, node[keyword]];
    return withSiblings(asList(node[keyword]), siblings, root).flatMap((branch) => expand(branch, within));
  };
  const branches = expand(resolveSchema(schema, root), []);
  return branches.length > 0 ? branches : [{}];
}

/** The properties of a resolved schema, in order. Each schema is as written, so not yet resolved. */
export function propertiesOf(schema: JsonObject): { name: string; schema: unknown; required: boolean }[] {
  const required = new Set(asList(schema.required));
  return Object.entries(asObject(schema.properties)).map(([name, property]) => ({
    name,
    schema: property,
    required: required.has(name),
  }));
}
