/** A pattern that matches the text literally. `RegExp.escape` needs Node 24. */
export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** The text as it stands between the quotes of a JSON string. */
export function jsonEscaped(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

/** A code unit as `\uXXXX`. */
export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A byte, held as a character, as `\xXX`. */
export function byteEscape(char: string): string {
  return `\\x${char.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/** At most `length` characters, with an ellipsis where it was cut. */
export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** The last part of a path of any system. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** For a line that is shown as plain text: drops Markdown's marks for bold and code. */
export function withoutMarks(markdown: string): string {
  return markdown.replace(/\*\*|`/g, '');
}

/** Any character as `\u{X}`. */
export function codePointEscape(char: string): string {
  return `\\u{${char.codePointAt(0)?.toString(16)}}`;
}

/** The name, or the first of `name-2`, `name-3` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean, separator = '-'): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = name + separator + number;
  return free;
}

/** Whether the text is these parts in order, with anything between them. A RegExp with many gaps could take very long. */
export function matchesWithGaps(text: string, [first = '', ...middle]: string[]): boolean {
  const last = middle.pop();
  if (last === undefined || !text.startsWith(first)) return last === undefined && text === first;
  let at = first.length;
  for (const part of middle) {
    at = text.indexOf(part, at);
    if (at === -1) return false;
    at += part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
