import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import { BACKSLASH_CAUSE, Literal, syntaxError, type Document, type KeyPath, type Table, type Value } from './value.ts';

export function keysOf(key: AST.TOMLKey): string[] {
  return key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
}

function tableAt(root: Table, path: KeyPath): Table {
  return path.reduce<Table | Value[]>((parent, key, index) => {
    const made = typeof path[index + 1] === 'number' ? [] : new Map();
    if (Array.isArray(parent)) return (parent[Number(key)] ??= made) as Table;
    if (!parent.has(String(key))) parent.set(String(key), made);
    return parent.get(String(key)) as Table;
  }, root) as Table;
}

function fill(table: Table, pairs: AST.TOMLKeyValue[], text: string): Table {
  for (const pair of pairs) {
    const keys = keysOf(pair.key);
    tableAt(table, keys.slice(0, -1)).set(keys.at(-1) ?? '', convert(pair.value, text));
  }
  return table;
}

function convert(node: AST.TOMLContentNode, text: string): Value {
  if (node.type === 'TOMLArray') return node.elements.map((element) => convert(element, text));
  if (node.type === 'TOMLInlineTable') return fill(new Map(), node.body, text);
  if (node.kind === 'string') return node.value;
  return new Literal(text.slice(...node.range), node.kind === 'boolean' ? node.value : Number(node.value));
}

export function statementsOf(text: string): (AST.TOMLKeyValue | AST.TOMLTable)[] {
  try {
    return parseTOML(text, { tomlVersion: '1.1' }).body[0].body;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const line = text.slice(text.lastIndexOf('\n', error.index - 1) + 1, error.index + 1);
    if (/"[^"]*\\/.test(line) && /escape|character|code point|unterminated/i.test(error.message)) {
      throw syntaxError(text, error.index, BACKSLASH_CAUSE, "Put the path in single quotes ('C:\\tools').");
    }
    throw syntaxError(text, error.index, `${error.message}.`, 'Correct the TOML there. Text needs quotes.');
  }
}

export function parse(text: string): Document {
  const root: Table = new Map();
  for (const statement of statementsOf(text)) {
    if (statement.type === 'TOMLTable') fill(tableAt(root, statement.resolvedKey), statement.body, text);
    else fill(root, [statement], text);
  }
  return { root, duplicates: [] };
}
