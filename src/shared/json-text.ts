// Works on JSON as text, so that `9007199254740993` and `1.0` keep their spelling, at any size and depth.
// Every function expects text that JSON.parse accepts.

export type JsonPath = readonly (string | number)[];

export interface JsonChild {
  /** A member's name, or an item's index. */
  key: string | number;
  start: number;
  end: number;
}

const [QUOTE, BACKSLASH, COMMA, COLON, SPACE] = [0x22, 0x5c, 0x2c, 0x3a, 0x20];
const isOpener = (code: number): boolean => code === 0x7b || code === 0x5b;
const isCloser = (code: number): boolean => code === 0x7d || code === 0x5d;

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= SPACE) at++;
  return at;
}

function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

function scalarEnd(text: string, start: number): number {
  if (text.charCodeAt(start) === QUOTE) return stringEnd(text, start);
  let at = start + 1;
  for (let code = text.charCodeAt(at); code > SPACE && code !== COMMA && !isCloser(code);) code = text.charCodeAt(++at);
  return at;
}

function valueEnd(text: string, start: number): number {
  if (!isOpener(text.charCodeAt(start))) return scalarEnd(text, start);
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(text, at) - 1;
    else if (isOpener(code)) depth++;
    else if (isCloser(code) && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The members or items of the object or array at `from`, in order. A scalar has none. */
export function jsonChildren(text: string, from = 0): JsonChild[] {
  const open = skipSpace(text, from);
  const children: JsonChild[] = [];
  if (!isOpener(text.charCodeAt(open))) return children;
  for (let at = skipSpace(text, open + 1); at < text.length && !isCloser(text.charCodeAt(at));) {
    let key: string | number = children.length;
    if (text[open] === '{') {
      const keyEnd = stringEnd(text, at);
      key = JSON.parse(text.slice(at, keyEnd)) as string;
      at = skipSpace(text, skipSpace(text, keyEnd) + 1);
    }
    const end = valueEnd(text, at);
    children.push({ key, start: at, end });
    at = skipSpace(text, end);
    if (text.charCodeAt(at) === COMMA) at = skipSpace(text, at + 1);
  }
  return children;
}

/** Each child's key and exact text. */
export function jsonEntries(text: string): [key: string | number, value: string][] {
  return jsonChildren(text).map(({ key, start, end }) => [key, text.slice(start, end)]);
}

/** Each child's exact text. */
export function jsonValues(text: string): string[] {
  return jsonChildren(text).map(({ start, end }) => text.slice(start, end));
}

function locate(text: string, path: JsonPath): Omit<JsonChild, 'key'> | undefined {
  let found: Omit<JsonChild, 'key'> | undefined = { start: skipSpace(text, 0), end: text.trimEnd().length };
  // The last duplicate wins, as in JSON.parse.
  for (const key of path) found &&= jsonChildren(text, found.start).findLast((child) => child.key === key);
  return found;
}

/** `requests[0].expect`. */
export function pathLabel(path: readonly PropertyKey[]): string {
  return path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`)).join('');
}

/** The exact text of the value at `path`. */
export function jsonAt(text: string, path: JsonPath): string | undefined {
  const found = locate(text, path);
  return found && text.slice(found.start, found.end);
}

/** Replaces the value at `path` with other JSON text, leaving every other byte alone. */
export function replaceJsonAt(text: string, path: JsonPath, replacement: string): string {
  const found = locate(text, path);
  return found ? text.slice(0, found.start) + replacement + text.slice(found.end) : text;
}

/** An object from members that are already JSON text. Undefined members are left out. */
export function jsonObject(members: Record<string, string | undefined>): string {
  const written = Object.entries(members).filter(([, value]) => value !== undefined);
  return `{${written.map(([key, value]) => `${JSON.stringify(key)}:${value}`).join(',')}}`;
}

/** The object with these members, which are JSON text, added or replaced. An undefined one is removed. */
export function withMembers(text: string, members: Record<string, string | undefined>): string {
  return jsonObject({ ...Object.fromEntries(jsonEntries(text)), ...members });
}

/** Past this depth, or this many times its size, a text stays on its line, or hostile nesting would swell it. */
const MAX_INDENT = 64;
const MAX_GROWTH = 16;
const CHUNK_LENGTH = 16_384;

function reformat(text: string, indent: string): string {
  const breaks = Array.from({ length: MAX_INDENT + 1 }, (_, depth) => indent && `\n${indent.repeat(depth)}`);
  const chunks: string[] = [];
  const maxChunks = (MAX_GROWTH * text.length + 1e6) / CHUNK_LENGTH;
  const lineBreak = (depth: number): string => (chunks.length < maxChunks && breaks[depth]) || '';
  let out = '';
  let depth = 0;
  for (let at = skipSpace(text, 0); at < text.length; at = skipSpace(text, at)) {
    const code = text.charCodeAt(at);
    let end = at + 1;
    if (isOpener(code)) {
      const next = skipSpace(text, end);
      if (isCloser(text.charCodeAt(next))) {
        out += text.charAt(at) + text.charAt(next);
        end = next + 1;
      } else out += text.charAt(at) + lineBreak(++depth);
    } else if (isCloser(code)) out += lineBreak(--depth) + text.charAt(at);
    else if (code === COMMA) out += `,${lineBreak(depth)}`;
    else if (code === COLON) out += indent ? ': ' : ':';
    else out += text.slice(at, (end = scalarEnd(text, at)));
    at = end;
    if (out.length > CHUNK_LENGTH) {
      // Reading a character flattens the rope, so that its many small parts die young.
      out.charCodeAt(0);
      chunks.push(out);
      out = '';
    }
  }
  return chunks.join('') + out;
}

export function prettyJson(text: string): string {
  return reformat(text, '  ');
}

export function compactJson(text: string): string {
  return reformat(text, '');
}

export const MAX_CONTAINERS = 10_000_000;

/** Whether it has too many objects and arrays to parse: an empty one takes twenty times its bytes in memory. */
export function isTooDense(text: string): boolean {
  if (text.length <= MAX_CONTAINERS) return false;
  // Counting with those in strings is far quicker, and nearly always settles it.
  let count = 0;
  for (const opener of '{[')
    for (let at = -1; count <= MAX_CONTAINERS && (at = text.indexOf(opener, at + 1)) !== -1;) count++;
  if (count <= MAX_CONTAINERS) return false;
  count = 0;
  for (let at = 0; at < text.length && count <= MAX_CONTAINERS; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = stringEnd(text, at) - 1;
    else if (isOpener(code)) count++;
  }
  return count > MAX_CONTAINERS;
}

/** The parsed value, or undefined where the text is not JSON. The one function here that takes any text. */
export function tryParseJson(text: string): unknown {
  if (isTooDense(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
