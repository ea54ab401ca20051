import { readFileSync } from 'node:fs';
import { asObject, isObject } from '#shared/catalog.ts';
import { jsonEntries, jsonObject, tryParseJson } from '#shared/json-text.ts';
import { messageOf, usageError } from '#shared/problem.ts';
import { propertiesOf, resolveSchema, unionBranches } from '#shared/schema/resolve.ts';
import { typeOf } from '#shared/schema/type-label.ts';

/** The JSON object of `--args`, given inline, as `@FILE`, or as `@-` for stdin. */
export function readArgs(option = '{}'): string {
  let text = option;
  try {
    if (option.startsWith('@')) text = new TextDecoder().decode(readFileSync(option === '@-' ? 0 : option.slice(1)));
    if (!isObject(JSON.parse(text))) throw new Error('it is not an object');
  } catch (error) {
    throw usageError(
      `--args could not be read: ${messageOf(error)}`,
      `Give a JSON object, such as --args '{"query": "maps"}', or --args @FILE in UTF-8.`,
    );
  }
  return text;
}

/** Whether the schema is needed to tell a string such as `3.10` or `true` from the JSON value. */
export function isAmbiguous([, value]: [string, string]): boolean {
  return tryParseJson(value) !== undefined;
}

function takesText(inputSchema: unknown, name: string, value: unknown): boolean {
  const root = asObject(inputSchema);
  const types = unionBranches(root, root)
    .flatMap((branch) => propertiesOf(resolveSchema(branch, root)))
    .filter((property) => property.name === name)
    .flatMap(({ schema }) => unionBranches(schema, root))
    .flatMap((branch) => (Array.isArray(branch.enum) ? branch.enum.map(jsonType) : [typeOf(branch)]));
  const fitsAsJson =
    typeof value !== 'string' && types.some((type) => (type === 'integer' ? 'number' : type) === jsonType(value));
  return types.includes('string') && !fitsAsJson;
}

function jsonType(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

/** Adds `--arg K=V` pairs to a JSON object. A value is JSON where it parses and the schema does not ask for a string. */
export function mergeArgs(argsText: string, pairs: [string, string][], inputSchema?: unknown): string {
  if (pairs.length === 0) return argsText;
  const given = jsonEntries(argsText);
  const added = pairs.map(([name, text]) => {
    const value = tryParseJson(text);
    return [name, value === undefined || takesText(inputSchema, name, value) ? JSON.stringify(text) : text];
  });
  return jsonObject(Object.fromEntries([...given, ...added]));
}
