import { asString } from './catalog.ts';
import { tryParseJson } from './json-text.ts';

function needsQuotes(value: string): boolean {
  return value === '' || /[\r\n]/.test(value) || fromLine(value) !== value;
}

/** A value as one line of an editor: as it is, or as a JSON string where a line could not hold it. */
export function toLine(value: string): string {
  return needsQuotes(value) ? JSON.stringify(value) : value;
}

/** Other quotes are part of the value. */
export function fromLine(line: string): string {
  const quoted = /^".*"$/s.test(line) ? asString(tryParseJson(line)) : undefined;
  return quoted !== undefined && needsQuotes(quoted) ? quoted : line;
}
