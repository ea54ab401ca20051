import { visit } from 'jsonc-parser';
import { compactJson, jsonObject, jsonValues, prettyJson } from '#shared/json-text.ts';
import { lacksBraces } from './json.ts';
import { cut, indentAt, indented, lineEnd, lineStart, splice, spliceLines } from './lines.ts';
import { type Editor, type KeyPath } from './value.ts';

// jsonc-parser's own `modify` reformats neighbouring lines, moves comments and picks the first of two equal keys.

interface Span {
  key: string | number;
  keyStart: number;
  keyEnd: number;
  start: number;
  end: number;
  /** The offset of the comma that follows. */
  comma?: number;
  /** Only for a container on the way to the path. */
  members?: Span[];
}

/** The spans from the root down `path`, as far as they exist. */
function locate(text: string, path: KeyPath): Span[] {
  const top: Span = { key: '', keyStart: 0, keyEnd: 0, start: 0, end: 0, members: [] };
  const open = [top];
  let property: Pick<Span, 'key' | 'keyStart' | 'keyEnd'> | undefined;
  const add = (start: number, length: number): Span => {
    const members = open.at(-1)?.members ?? [];
    const span = { key: members.length, keyStart: start, keyEnd: start, ...property, start, end: start + length };
    property = undefined;
    members.push(span);
    return span;
  };
  const begin = (start: number): boolean => {
    const span = add(start, 1);
    const isOnPath = open.length === 1 || span.key === path[open.length - 2];
    if (isOnPath) span.members = [];
    open.push(span);
    return isOnPath;
  };
  const end = (offset: number): void => void Object.assign(open.pop() ?? {}, { end: offset + 1 });
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (key, keyStart, length) => (property = { key, keyStart, keyEnd: keyStart + length }),
      onLiteralValue: (_value, start, length) => add(start, length),
      onSeparator: (mark, comma) => mark === ',' && Object.assign(open.at(-1)?.members?.at(-1) ?? {}, { comma }),
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  const spans = top.members?.slice(0, 1) ?? [];
  for (const key of path) {
    const next = spans.at(-1)?.members?.findLast((member) => member.key === key);
    if (!next) break;
    spans.push(next);
  }
  return spans;
}

const WORD_LIST = /\[\n(?: *"(?:[^"\\\n]|\\.){0,90}",?\n){1,30} *\]/g;

/** Indents JSON text by `unit`, but a short list of words stays on one line, as people write `args`. */
export function laidOut(valueText: string, unit = '  '): string {
  return prettyJson(valueText)
    .replace(WORD_LIST, (list) => {
      const line = `[${jsonValues(list).join(', ')}]`;
      return line.length <= 90 ? line : list;
    })
    .replace(/(?<=\n) +/g, (spaces) => unit.repeat(spaces.length / 2));
}

/** `valueText` inside the containers that `path` leads through. */
function nest(path: KeyPath, valueText: string): string {
  return path.reduceRight<string>(
    (inner, key) => (typeof key === 'number' ? `[${inner}]` : jsonObject({ [key]: inner })),
    valueText,
  );
}

const unitOf = (text: string): string => /^([ \t]+)"/m.exec(text)?.[1] ?? '  ';
const spansLines = (text: string, start: number, end: number): boolean => lineEnd(text, start) < end;

function insert(text: string, container: Span, members: [key: string | number, valueText: string][]): string {
  const written = (write: (valueText: string) => string, gap: string): string =>
    members
      .map(([key, value]) => gap + (typeof key === 'string' ? `${JSON.stringify(key)}: ` : '') + write(value))
      .join(',');
  const last = container.members?.at(-1);
  const close = container.end - 1;
  if (last && lineStart(text, last.keyStart) <= container.start) {
    return splice(text, last.end, last.end, `,${written(compactJson, ' ')}`);
  }
  const outer = indentAt(text, container.start);
  const unit = unitOf(text);
  const indent = last ? indentAt(text, last.keyStart) : outer + unit;
  const member = indented(
    written((value) => laidOut(value, unit), '\n'),
    indent,
  );
  // After any comments, so that each stays beside what it describes.
  const used = text.slice(0, close).trimEnd().length;
  const at = spansLines(text, used, container.end) ? lineEnd(text, used) : used;
  const tail = last ? (last.comma === undefined ? '' : ',') : spansLines(text, used, container.end) ? '' : `\n${outer}`;
  const added = spliceLines(text, at, at, member + tail);
  return last && last.comma === undefined ? splice(added, last.end, last.end, ',') : added;
}

function remove(text: string, container: Span, member: Span): string {
  // Within a line, the gap that joins it to a neighbour goes too.
  const members = container.members ?? [];
  const at = members.indexOf(member);
  const [previous, next] = [members[at - 1], members[at + 1]];
  const isGap = (start: number, end: number): boolean => /^ *, *$/.test(text.slice(start, end));
  if (previous && isGap(previous.end, member.keyStart)) return splice(text, previous.end, member.end, '');
  if (next && isGap(member.end, next.keyStart)) return splice(text, member.keyStart, next.keyStart, '');
  if (member.comma !== undefined)
    return cut(splice(text, member.comma, member.comma + 1, ''), member.keyStart, member.end);
  const comma = container.members?.at(-2)?.comma;
  const without = cut(text, member.keyStart, member.end);
  return comma === undefined ? without : splice(without, comma, comma + 1, '');
}

/**
 * Sets the value at `path` to other JSON text, making what leads to it, or with undefined removes it. An index past the
 * end appends. Every other byte stays, comments too.
 */
export function setJson(text: string, path: KeyPath, value: string | undefined): string {
  if (lacksBraces(text)) return setJson(`{${text}\n}`, path, value).slice(1, -2);
  const spans = locate(text, path);
  const [span, parent] = [spans.at(-1), spans.at(-2)];
  const [key, ...deeper] = path.slice(Math.max(spans.length - 1, 0));
  if (value === undefined) return span && parent && key === undefined ? remove(text, parent, span) : text;
  if (!span)
    return spliceLines(text, text.length, text.length, `${text.trim() && '\n'}${laidOut(nest(path, value))}\n`);
  if (key !== undefined && span.members) return insert(text, span, [[key, nest(deeper, value)]]);
  const nested = key === undefined ? value : nest([key, ...deeper], value);
  const written =
    parent && !spansLines(text, parent.start, parent.end) ? compactJson(nested) : laidOut(nested, unitOf(text));
  return spliceLines(text, span.start, span.end, indented(written, indentAt(text, span.start)));
}

export const jsonEditor: Editor = {
  stringify: (root) => `${laidOut(JSON.stringify(root))}\n`,
  set: (text, path, value) => setJson(text, path, JSON.stringify(value)),
  append(text, path, members) {
    if (lacksBraces(text)) return this.append(`{${text}\n}`, path, members).slice(1, -2);
    const container = locate(text, path)[path.length];
    return container
      ? insert(
          text,
          container,
          members.map(([key, value]) => [key, JSON.stringify(value)]),
        )
      : text;
  },
  keyRanges(text, path) {
    const shift = Number(lacksBraces(text));
    const span = locate(shift ? `{${text}\n}` : text, path)[path.length];
    return span ? [[span.keyStart - shift, span.keyEnd - shift]] : [];
  },
};
