import { asObject, isObject, type JsonObject } from '../catalog.ts';
import { asList, mergeSchemas } from './merge.ts';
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

/**
 * The resolved alternatives of `anyOf`, `oneOf` and a list of types, flattened, each with the constraints that stood
 * beside the union. Null is a branch like any other. A schema that is no union is its own only branch.
 */
export function unionBranches(schema: unknown, root: JsonObject): JsonObject[] {
  let unionsLeft = MAX_UNIONS;
  const expand = (node: JsonObject, open: unknown[]): JsonObject[] => {
    const keyword = ['oneOf', 'anyOf'].find((name) => asList(node[name]).length > 0);
    if (keyword === undefined) {
      const types = [...new Set([node.type, node.nullable === true && node.type ? 'null' : []].flat(2))];
      return types.length > 1 ? types.map((type) => ({ ...node, type })) : [{ ...node, type: types[0] }];
    }
    if (open.includes(node[keyword]) || unionsLeft-- <= 0) return [];
    const siblings = mergeSchemas([node], new Set([keyword, ...NOT_INHERITED]));
    return asList(node[keyword]).flatMap((branch) =>
      expand(mergeSchemas([siblings, resolveSchema(branch, root)]), [...open, node[keyword]]),
    );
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
