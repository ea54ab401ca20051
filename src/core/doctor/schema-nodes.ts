import { asList, isObject, type JsonObject } from '#shared/catalog.ts';

/** Past this depth of JSON, a definition is refused: validators, and the diff, recurse. */
export const MAX_NESTING = 200;

/** Keywords that hold a map of schemas. */
export const MAP_KEYWORDS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  'dependencies',
  '$defs',
  'definitions',
]);

/** Keywords that hold a schema, or a list of them. */
export const SCHEMA_KEYWORDS = new Set([
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'contentSchema',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
]);

export interface SchemaNode {
  schema: JsonObject;
  pointer: string;
  /** The keyword of `parent` that holds it. */
  keyword?: string;
  parent?: SchemaNode;
}

export function stringsOf(list: unknown): string[] {
  return asList(list).filter((item) => typeof item === 'string');
}

export function pointerStep(key: string): string {
  return `/${/[~/]/.test(key) ? key.replaceAll('~', '~0').replaceAll('/', '~1') : key}`;
}

/** Every schema object within `root`, itself first, without following `$ref`s. Defaults and enums are data, not schemas. */
export function schemaNodes(root: unknown, pointer = ''): SchemaNode[] {
  const nodes: SchemaNode[] = isObject(root) ? [{ schema: root, pointer }] : [];
  for (const parent of nodes) {
    for (const keyword in parent.schema) {
      const held = parent.schema[keyword];
      const add = (schema: unknown, step: string): void => {
        if (isObject(schema)) nodes.push({ schema, pointer: `${parent.pointer}/${keyword}${step}`, keyword, parent });
      };
      if (MAP_KEYWORDS.has(keyword) && isObject(held)) for (const key in held) add(held[key], pointerStep(key));
      else if (!SCHEMA_KEYWORDS.has(keyword)) continue;
      else if (Array.isArray(held)) held.forEach((item, index) => add(item, `/${index}`));
      else add(held, '');
    }
  }
  return nodes;
}

export function nestsTooDeeply(value: unknown, levelsLeft = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levelsLeft === 0 || Object.values(value).some((child) => nestsTooDeeply(child, levelsLeft - 1));
}
