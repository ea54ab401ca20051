import { asString, isObject, type JsonObject } from '../catalog.ts';

interface SchemaIndex {
  /** Resources by their URI, and anchors by `URI#name`. */
  targets: Map<string, JsonObject>;
  /** The URI that each `$ref` is relative to. */
  bases: Map<JsonObject, string>;
}

const ROOT_URI = 'schema://root/';
const indexes = new WeakMap<JsonObject, SchemaIndex>();

function absolute(uri: string, base: string): string {
  return uri === '' ? base : URL.canParse(uri, base) ? new URL(uri, base).href : uri;
}

function splitFragment(uri: string): [string, string] {
  const hash = uri.indexOf('#');
  return hash === -1 ? [uri, ''] : [uri.slice(0, hash), uri.slice(hash + 1)];
}

function indexOf(root: JsonObject): SchemaIndex {
  const known = indexes.get(root);
  if (known) return known;
  const index: SchemaIndex = { targets: new Map([[ROOT_URI, root]]), bases: new Map() };
  const queue: [object, string][] = [[root, ROOT_URI]];
  for (const [node, outerBase] of queue) {
    let base = outerBase;
    if (isObject(node)) {
      const [id, draft7Anchor] = splitFragment(asString(node.$id) ?? '');
      if (id) index.targets.set((base = absolute(id, base)), node);
      for (const anchor of [draft7Anchor, node.$anchor, node.$dynamicAnchor]) {
        if (anchor && typeof anchor === 'string') index.targets.set(`${base}#${anchor}`, node);
      }
      if (refOf(node) !== undefined) index.bases.set(node, base);
    }
    for (const child of Object.values(node)) if (typeof child === 'object' && child) queue.push([child, base]);
  }
  indexes.set(root, index);
  return index;
}

function decoded(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

function followPointer(start: unknown, pointer: string): unknown {
  let node = start;
  for (const step of decoded(pointer).split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    if (typeof node !== 'object' || node === null || !Object.hasOwn(node, key)) return undefined;
    node = (node as JsonObject)[key];
  }
  return node;
}

export function refOf(schema: JsonObject): string | undefined {
  return asString(schema.$ref ?? schema.$dynamicRef ?? schema.$recursiveRef);
}

/** What the `$ref` of `schema` points at within `root`, by pointer, anchor or `$id`. Nothing is ever fetched. */
export function refTarget(schema: JsonObject, root: JsonObject): unknown {
  const ref = refOf(schema);
  if (ref === undefined) return undefined;
  const { targets, bases } = indexOf(root);
  const [path, fragment] = splitFragment(ref);
  const uri = absolute(path, bases.get(schema) ?? ROOT_URI);
  if (fragment && !fragment.startsWith('/')) return targets.get(`${uri}#${fragment}`);
  // Generators often give a definition an `$id` and still point from the root.
  return followPointer(targets.get(uri), fragment) ?? (path ? undefined : followPointer(root, fragment));
}
