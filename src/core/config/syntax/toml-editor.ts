import type { AST } from 'toml-eslint-parser';
import { cut, cutItem, indentAt, lineEnd, splice, spliceLines } from './lines.ts';
import { keysOf, statementsOf } from './toml.ts';
import { isPlainTable, nest, startsWith, type Editor, type KeyPath, type Plain, type PlainTable } from './value.ts';

const quoted = (text: string): string => JSON.stringify(text).replaceAll('\x7f', '\\u007f');
const dotted = (path: KeyPath): string =>
  path.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : quoted(`${key}`))).join('.');
const pairsOf = (table: PlainTable): string[] =>
  Object.entries(table).map(([key, item]) => `${dotted([key])} = ${inline(item)}`);
const section = (path: KeyPath, table: PlainTable): string => [`[${dotted(path)}]`, ...pairsOf(table)].join('\n');

function inline(value: Plain): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isPlainTable(value)) return `{ ${pairsOf(value).join(', ')} }`;
  return typeof value === 'string' ? quoted(value) : String(value);
}

/** Something written in the file, with the whole path that it defines. */
interface Item {
  path: KeyPath;
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode;
}

function itemsOf(text: string): Item[] {
  const within = (path: KeyPath, node: AST.TOMLContentNode): Item[] => {
    if (node.type === 'TOMLInlineTable') return node.body.flatMap((pair) => fromPair(path, pair));
    if (node.type !== 'TOMLArray') return [];
    return node.elements.flatMap((element, at) => [
      { path: [...path, at], node: element },
      ...within([...path, at], element),
    ]);
  };
  const fromPair = (base: KeyPath, node: AST.TOMLKeyValue): Item[] => {
    const path = [...base, ...keysOf(node.key)];
    return [{ path, node }, ...within(path, node.value)];
  };
  return statementsOf(text).flatMap((node) =>
    node.type === 'TOMLTable'
      ? [{ path: node.resolvedKey, node }, ...node.body.flatMap((pair) => fromPair(node.resolvedKey, pair))]
      : fromPair([], node),
  );
}

const valueOf = ({ node }: Item): Item['node'] => (node.type === 'TOMLKeyValue' ? node.value : node);

function remove(text: string, path: KeyPath): string {
  const node = itemsOf(text).find((item) => startsWith(item.path, path))?.node;
  if (!node) return text;
  if (node.parent.type !== 'TOMLInlineTable') return remove(cut(text, ...node.range), path);
  const pairs = node.parent.body;
  return remove(
    cutItem(
      text,
      pairs.map(({ range }) => range),
      pairs.indexOf(node as AST.TOMLKeyValue),
    ),
    path,
  );
}

function set(text: string, path: KeyPath, value: Plain): string {
  if (value === undefined) return remove(text, path);
  const items = itemsOf(text);
  const holder = items
    .filter((item) => startsWith(path, item.path))
    .toSorted((a, b) => a.path.length - b.path.length)
    .at(-1);
  const node = holder && valueOf(holder);
  const rest = path.slice(holder?.path.length ?? 0);
  if (node?.type === 'TOMLInlineTable' && rest.length > 0) {
    const at = node.body.at(-1)?.range[1] ?? node.range[0] + 1;
    return splice(text, at, at, `${node.body.length > 0 ? ',' : ''} ${dotted(rest)} = ${inline(value)}`);
  }
  if (node && node.type !== 'TOMLTable') return splice(text, ...node.range, inline(nest(rest, value)));
  if (items.some((item) => startsWith(item.path, path))) return set(remove(text, path), path, value);
  if (isPlainTable(value) && path.length <= 2) {
    const sibling = items.findLast((item) => item.node.type === 'TOMLTable' && item.path[0] === path[0]);
    const at = lineEnd(text, sibling?.node.range[1] ?? text.trimEnd().length);
    return spliceLines(text, at, at, `${at > 0 ? '\n\n' : ''}${section(path, value)}${text ? '' : '\n'}`);
  }
  const last =
    node?.body.at(-1) ??
    node ??
    items.findLast((item) => item.node.type === 'TOMLKeyValue' && item.node.parent.type === 'TOMLTopLevelTable')?.node;
  const pair = `${dotted(rest)} = ${inline(value)}`;
  if (!last) return spliceLines(text, 0, 0, `${pair}\n`);
  const at = lineEnd(text, last.range[1]);
  return spliceLines(text, at, at, `\n${indentAt(text, last.range[0])}${pair}`);
}

export const tomlEditor: Editor = {
  stringify: (root) =>
    Object.entries(root)
      .flatMap(([key, tables]) =>
        Object.entries(tables as PlainTable).map(([name, table]) => `${section([key, name], table as PlainTable)}\n`),
      )
      .join('\n'),
  set,
  append(text, path, members) {
    const last = itemsOf(text).findLast((item) => item.node.type === 'TOMLTable' && item.path[0] === path[0]);
    if (!last || path.length > 1) return members.reduce((all, [key, value]) => set(all, [...path, key], value), text);
    const at = lineEnd(text, last.node.range[1]);
    return spliceLines(
      text,
      at,
      at,
      members.map(([key, value]) => `\n\n${section([...path, key], value as PlainTable)}`).join(''),
    );
  },
  keyRanges: (text, path) =>
    itemsOf(text).flatMap(({ path: whole, node }) => {
      const keys = 'key' in node && startsWith(whole, path) ? node.key.keys : [];
      const key = keys[keys.length - 1 - (whole.length - path.length)];
      return key ? [key.range] : [];
    }),
};
