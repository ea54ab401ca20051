import { isAlias, isMap, isScalar, isSeq, parseDocument, type Document as YamlDocument } from 'yaml';
import { BACKSLASH_CAUSE, Literal, syntaxError, type Document, type KeyPath, type Table, type Value } from './value.ts';

const RESERVED_START: [cause: string, fix: string] = [
  'a value starts with a character that YAML reserves, such as @, * or !.',
  'Put the value in quotes.',
];

const EXPLANATIONS: Record<string, [cause: string, fix: string]> = {
  BAD_DQ_ESCAPE: [BACKSLASH_CAUSE, "Put the path in single quotes ('C:\\tools')."],
  TAB_AS_INDENT: ['a tab is used to indent.', 'Indent YAML with spaces.'],
  BAD_SCALAR_START: RESERVED_START,
  MULTIPLE_DOCS: ['a second YAML document starts here.', 'Keep one document in the file.'],
};

export function documentOf(text: string): YamlDocument {
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  if (!error) return document;
  const [cause, fix] = EXPLANATIONS[error.code] ?? [`${error.message}.`, 'Check the indentation and quotes there.'];
  throw syntaxError(text, error.pos[0], cause, fix);
}

export function parse(text: string): Document {
  const duplicates: KeyPath[] = [];
  // An alias shares its anchor's value, so a file of nested aliases costs no more than its size.
  const anchors = new Map<string, Value>();
  const convertMap = (pairs: { key: unknown; value: unknown }[], path: KeyPath): Table => {
    const own: Table = new Map();
    const merged: [string, Value][] = [];
    for (const pair of pairs) {
      const key = isScalar(pair.key) ? (pair.key.source ?? '') : '';
      const value = convert(pair.value, [...path, key]);
      if (own.has(key)) duplicates.push([...path, key]);
      if (key !== '<<') own.set(key, value);
      else merged.push(...[value].flat().flatMap((base) => (base instanceof Map ? [...base] : [])));
    }
    for (const [key, value] of merged) if (!own.has(key)) own.set(key, value);
    return own;
  };
  const convert = (node: unknown, path: KeyPath): Value => {
    let value: Value = new Literal('', null);
    // Left unquoted, `*.md` is an alias of nothing and `!keep` a tag on nothing.
    if ((isAlias(node) && !anchors.has(node.source)) || (isScalar(node) && node.tag?.startsWith('!') && !node.source)) {
      throw syntaxError(text, node.range?.[0] ?? 0, ...RESERVED_START);
    }
    if (isAlias(node)) return anchors.get(node.source) ?? value;
    if (isMap(node)) value = convertMap(node.items, path);
    else if (isSeq(node)) value = node.items.map((item, index) => convert(item, [...path, index]));
    else if (!isScalar(node)) return value;
    else if (typeof node.value === 'string') value = node.value;
    else value = new Literal(node.source ?? '', node.value as Literal['value']);
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  };
  const { contents } = documentOf(text);
  return { root: contents ? convert(contents, []) : undefined, duplicates };
}
