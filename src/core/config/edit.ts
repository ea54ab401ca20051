import { isDeepStrictEqual } from 'node:util';
import { InputError } from '#shared/problem.ts';
import { withNewStart } from './list-start.ts';
import { parseDocument } from './read.ts';
import { EDITORS, syntaxOf } from './syntax/index.ts';
import { splice } from './syntax/lines.ts';
import {
  isPlainTable,
  Literal,
  valueAt,
  type Document,
  type Editor,
  type KeyPath,
  type Member,
  type Plain,
  type Table,
  type Value,
} from './syntax/value.ts';

/** Sets or (with undefined) removes a value, or gives the last key of the path a new name. */
export type Edit = { path: KeyPath; value: Plain } | { path: KeyPath; rename: string };

function toValue(plain: Plain): Value {
  if (Array.isArray(plain)) return plain.map(toValue);
  if (isPlainTable(plain)) return new Map(Object.entries(plain).map(([key, item]) => [key, toValue(item)]));
  return typeof plain === 'string' ? plain : new Literal(String(plain), plain ?? null);
}

/** The fewest edits that turn `current` into `wanted`, so that comments inside it stay. */
export function editsBetween(path: KeyPath, current: Value | undefined, wanted: Plain): Edit[] {
  if (current instanceof Map && isPlainTable(wanted)) {
    const gone = [...current.keys()].filter((key) => !Object.hasOwn(wanted, key));
    return [
      ...Object.entries(wanted).flatMap(([key, item]) => editsBetween([...path, key], current.get(key), item)),
      ...gone.map((key) => ({ path: [...path, key], value: undefined })),
    ];
  }
  if (Array.isArray(current) && Array.isArray(wanted) && current.length === wanted.length) {
    return wanted.flatMap((item, at) => editsBetween([...path, at], current[at], item));
  }
  return isDeepStrictEqual(current, wanted === undefined ? undefined : toValue(wanted))
    ? []
    : [{ path, value: wanted }];
}

/** What a document should hold after an edit. It copies along the path only, since YAML aliases share values. */
function edited(value: Value | undefined, [key, ...rest]: KeyPath, edit: Edit): Value | undefined {
  if (key === undefined) return 'value' in edit && edit.value !== undefined ? toValue(edit.value) : undefined;
  const inner = edited(valueAt(value, key), rest, edit);
  if (typeof key === 'number') return Object.assign(Array.isArray(value) ? [...value] : [], { [key]: inner });
  const table: Table = new Map(value instanceof Map ? value : []);
  if ('rename' in edit && rest.length === 0) table.set(edit.rename, table.get(key) as Value);
  if (inner === undefined) table.delete(key);
  else table.set(key, inner);
  return table;
}

/** An emptied TOML table and a missing one say the same. */
function same(a: Value | undefined, b: Value | undefined): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (!(a instanceof Map || b instanceof Map)) return a === b || isDeepStrictEqual(a, b);
  const [left = new Map(), right = new Map()] = [a, b];
  if (!(left instanceof Map && right instanceof Map)) return false;
  return (
    [...left].every(([key, item]) => same(item, right.get(key))) &&
    [...right].every(([key, item]) => left.has(key) || same(undefined, item))
  );
}

function editedText(editor: Editor, original: string, { root }: Document, edits: Edit[], sparesLists: boolean): string {
  let text = original;
  // Each edit parses the whole text, so after the first new member of a container, the others go in together.
  const later = new Map<string, { parent: KeyPath; members: Member[] }>();
  for (const edit of edits) {
    if ('rename' in edit) {
      const ranges = editor.keyRanges(text, edit.path).toReversed();
      for (const [start, end] of ranges) text = splice(text, start, end, JSON.stringify(edit.rename));
      continue;
    }
    const parent = edit.path.slice(0, -1);
    const isNewEntry = parent.length === 1 && edit.value !== undefined && valueAt(root, ...edit.path) === undefined;
    const waiting = isNewEntry ? later.get(JSON.stringify(parent)) : undefined;
    if (waiting) waiting.members.push([edit.path.at(-1) ?? '', edit.value]);
    else {
      const spared = sparesLists && withNewStart(editor, text, edit.path, valueAt(root, ...edit.path), edit.value);
      text = spared || editor.set(text, edit.path, edit.value);
    }
    if (isNewEntry && !waiting) later.set(JSON.stringify(parent), { parent, members: [] });
  }
  for (const { parent, members } of later.values()) if (members.length > 0) text = editor.append(text, parent, members);
  return text;
}

/** Edits the text in place, then reads it back and refuses unless exactly the intended values changed. */
export async function applyEdits(
  file: string,
  text: string,
  document: Document,
  edits: Edit[],
): Promise<{ text: string; document: Document }> {
  if (edits.length === 0) return { text, document };
  const editor = await EDITORS[syntaxOf(text, file)]();
  const intended = edits.reduce((root, edit) => edited(root, edit.path, edit), document.root);
  for (const sparesLists of [true, false]) {
    try {
      const after = editedText(editor, text, document, edits, sparesLists);
      const result = await parseDocument(after, file);
      if (same(result.root, intended)) return { text: after, document: result };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  throw new InputError({
    code: 'cannot-edit',
    message: `Sonde cannot make this change in ${file} without changing something else, such as a YAML anchor or a key written twice.`,
    fix: 'The file is untouched. Copy the config and edit the file by hand.',
  });
}
