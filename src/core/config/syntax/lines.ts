export function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** Splices in text whose line ends become those of the document. */
export function spliceLines(text: string, start: number, end: number, lines: string): string {
  return splice(text, start, end, lines.replaceAll('\n', /\r\n?|\n/.exec(text)?.[0] ?? '\n'));
}

export function lineStart(text: string, at: number): number {
  let start = at;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start -= 1;
  return start;
}

/** The offset of the line's break, or of the end of the text. */
export function lineEnd(text: string, at: number): number {
  const found = text.slice(at).search(/[\r\n]/);
  return found < 0 ? text.length : at + found;
}

export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, at), at))?.[0] ?? '';
}

export function indented(lines: string, indent: string): string {
  return lines.replaceAll('\n', `\n${indent}`);
}

/** Removes a range, and its line too when nothing else is on it. */
export function cut(text: string, start: number, end: number): string {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  if ((text.slice(from, start) + text.slice(end, to)).trim()) return splice(text, start, end, '');
  return splice(text, from, to + (text.startsWith('\r\n', to) ? 2 : 1), '');
}

/** Removes one item of a comma-separated list, with the gap that joins it to a neighbour. */
export function cutItem(text: string, items: [number, number][], index: number): string {
  const [start = 0, end = 0] = items[index] ?? [];
  const next = items[index + 1]?.[0];
  return next === undefined ? splice(text, items[index - 1]?.[1] ?? start, end, '') : splice(text, start, next, '');
}
