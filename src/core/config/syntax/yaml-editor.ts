import {
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  stringify,
  type Node,
  type Pair,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { cut, cutItem, indented, lineEnd, lineStart, splice, spliceLines } from './lines.ts';
import { nest, type Editor, type KeyPath, type Plain } from './value.ts';
import { documentOf } from './yaml.ts';

// Printing the library's document again would respell the whole file, so only the changed range is written.

/** `compat` also quotes words such as `no` and `1_000`, which YAML 1.1 readers take for other types. */
const OPTIONS = {
  compat: 'yaml-1.1',
  lineWidth: 0,
  blockQuote: false,
  doubleQuotedAsJSON: true,
  aliasDuplicateObjects: false,
} as const;
const unitOf = (text: string): number => /^[^\s#].*:\s*[\r\n]( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
const quoteAll = { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' } as const;

function block(value: Plain, indent = 2): string {
  // A plain string may be folded over several lines, which would not survive being indented again.
  const hasBreak = /\\[nr]|[\u007f-\u00a0\u2028\u2029\ufeff]/.test(JSON.stringify(value));
  return stringify(value, { ...OPTIONS, ...(hasBreak && quoteAll), indent }).replace(/\n$/, '');
}

type Item = Pair<Node, Node | null> | Node;
const itemsOf = (node: YAMLMap | YAMLSeq): Item[] => node.items as Item[];
const startOf = (item: Item): number => (isPair(item) ? item.key : item).range?.[0] ?? 0;
const columnOf = (text: string, at: number): string => ' '.repeat(at - lineStart(text, at));

/** Where an item's last value ends. A block's own range runs on over the comments and gaps after it. */
function endOf(text: string, item: Item): number {
  const node = isPair(item) ? (item.value ?? item.key) : item;
  const last = isCollection(node) && !node.flow ? itemsOf(node).at(-1) : undefined;
  return last ? endOf(text, last) : text.slice(0, node.range?.[1]).trimEnd().length;
}

interface Step {
  node: Node | null;
  item?: Item;
  parent?: YAMLMap | YAMLSeq;
}

function locate(text: string, path: KeyPath): { step: Step; rest: KeyPath } {
  let step: Step = { node: documentOf(text).contents };
  for (const [depth, key] of path.entries()) {
    const parent = step.node;
    const items = isCollection(parent) ? itemsOf(parent) : [];
    const item = isMap(parent)
      ? items.findLast((pair) => isPair(pair) && isScalar(pair.key) && pair.key.source === key)
      : items[Number(key)];
    if (!item || !isCollection(parent)) return { step, rest: path.slice(depth) };
    step = { node: isPair(item) ? item.value : item, item, parent };
  }
  return { step, rest: [] };
}

function remove(text: string, { item, parent }: Step): string {
  if (!item || !parent) return text;
  const items = itemsOf(parent);
  const [start, end] = [startOf(item), endOf(text, item)];
  if (!parent.flow && items.length === 1) return splice(text, start, end, '{}');
  if (!parent.flow && !text.slice(lineStart(text, start), start).trim()) return cut(text, start, end);
  return cutItem(
    text,
    items.map((each) => [startOf(each), endOf(text, each)]),
    items.indexOf(item),
  );
}

function replace(text: string, { node, item, parent }: Step, value: Plain): string {
  const unit = unitOf(text);
  if (!isNode(node))
    return spliceLines(text, text.length, text.length, `${text.trim() && '\n'}${block(value, unit)}\n`);
  const [start, end] = [startOf(node), endOf(text, node)];
  const isEmpty = typeof value === 'object' && Object.keys(value ?? {}).length === 0;
  const staysFlow = parent?.flow || (isCollection(node) && node.flow && node.items.length > 0);
  if (staysFlow) return splice(text, start, end, JSON.stringify(value));
  if (isCollection(node) && !node.flow && typeof value === 'object' && !isEmpty) {
    return spliceLines(text, start, end, indented(block(value, unit), columnOf(text, start)));
  }
  if (!isPair(item))
    return spliceLines(text, start, Math.max(start, end), indented(block(value, unit), columnOf(text, start)));
  const colon = text.indexOf(':', item.key.range?.[1]) + 1;
  if (typeof value !== 'object' || isEmpty) return splice(text, colon, Math.max(colon, end), ` ${block(value)}`);
  const bare = splice(text, colon, Math.max(colon, end), '');
  const at = lineEnd(bare, colon);
  return spliceLines(
    bare,
    at,
    at,
    indented(`\n${block(value, unit)}`, columnOf(text, startOf(item)) + ' '.repeat(unit)),
  );
}

/** Adds the members of `more`, a collection of the same kind. */
function extend(text: string, node: YAMLMap | YAMLSeq, more: Plain): string {
  const end = endOf(text, itemsOf(node).at(-1) ?? node);
  if (node.flow) return splice(text, end, end, `, ${JSON.stringify(more).slice(1, -1)}`);
  const at = lineEnd(text, end);
  return spliceLines(text, at, at, indented(`\n${block(more, unitOf(text))}`, columnOf(text, startOf(node))));
}

export const yamlEditor: Editor = {
  stringify: (root) => `${block(root)}\n`,
  set(text, path, value) {
    const { step, rest } = locate(text, path);
    if (value === undefined) return rest.length > 0 ? text : remove(text, step);
    const nested = nest(rest, value);
    const canExtend = rest.length > 0 && isCollection(step.node) && step.node.items.length > 0;
    return canExtend ? extend(text, step.node as YAMLMap | YAMLSeq, nested) : replace(text, step, nested);
  },
  append(text, path, members) {
    const { node } = locate(text, path).step;
    if (!isCollection(node)) return text;
    return extend(text, node, isMap(node) ? Object.fromEntries(members) : members.map(([, value]) => value));
  },
  keyRanges(text, path) {
    const { item } = locate(text, path).step;
    return isPair(item) ? [[startOf(item), endOf(text, item.key)]] : [];
  },
};
