import { splitNumber } from 'lossless-json';
import { compactJson, jsonEntries } from '../json-text.ts';
import { SECRET_REFERENCE } from '../secrets.ts';
import { matchesWithGaps } from '../text.ts';

/** Deeper values are compared as they are spelled, so that hostile nesting costs neither the stack nor quadratic time. */
const MAX_DEPTH = 64;

function membersOf(text: string): Map<string | number, string> {
  return new Map(jsonEntries(text));
}

function canonicalScalar(text: string): string {
  if (text.startsWith('"')) return text.includes('\\') ? JSON.stringify(JSON.parse(text)) : text;
  if (!/^[-\d]/.test(text)) return text;
  const { sign, digits, exponent } = splitNumber(text);
  return `${sign}${digits}e${exponent}`;
}

/** One spelling for each JSON value: the order of members and `1` against `1.0` do not count, but every digit does. */
export function canonicalKey(text: string, depth = 0): string {
  if (!/^[[{]/.test(text)) return canonicalScalar(text);
  if (depth >= MAX_DEPTH) return compactJson(text);
  const members = [...membersOf(text)].map(
    ([key, value]) => `${JSON.stringify(key)}:${canonicalKey(value, depth + 1)}`,
  );
  return text.startsWith('[') ? `[${members.join()}]` : `{${members.toSorted().join()}}`;
}

/** Whether `actual` is `expected` with any text in place of each reference to a secret. */
function textMatches(expected: string, actual: string, anywhere = false): boolean {
  const parts = expected.split(SECRET_REFERENCE).filter((_, index) => index % 2 === 0);
  return matchesWithGaps(actual, anywhere ? ['', ...parts, ''] : parts);
}

/** Equality of JSON values, with secrets as wildcards. With `partial`, objects in `actual` may have more members. */
export function jsonMatches(expected: string, actual: string, partial = false, depth = 0): boolean {
  if (expected === actual) return true;
  if (expected.startsWith('"') && actual.startsWith('"')) return textMatches(JSON.parse(expected), JSON.parse(actual));
  if (!/^[[{]/.test(expected) || expected[0] !== actual[0] || depth >= MAX_DEPTH)
    return canonicalKey(expected, MAX_DEPTH) === canonicalKey(actual, MAX_DEPTH);
  const [wanted, found] = [membersOf(expected), membersOf(actual)];
  if (wanted.size !== found.size && !(partial && expected.startsWith('{'))) return false;
  return [...wanted].every(([key, value]) => {
    const other = found.get(key);
    return other !== undefined && jsonMatches(value, other, partial, depth + 1);
  });
}

/** A string holds the text, an array holds such an item, or an object holds these members. */
export function jsonContains(container: string, part: string): boolean {
  if (container.startsWith('"') && part.startsWith('"'))
    return textMatches(JSON.parse(part), JSON.parse(container), true);
  if (!container.startsWith('[')) return jsonMatches(part, container, true);
  const items = [...membersOf(container).values()];
  const holds = (wanted: string): boolean => items.some((item) => jsonMatches(wanted, item, true));
  return holds(part) || (part.startsWith('[') && [...membersOf(part).values()].every(holds));
}

/** Breaks indented JSON after each `\n` in its strings, so that a long text is compared line by line. Redact it first. */
export function withTextLines(json: string): string {
  return json.replace(/\\./g, (escape) => (escape === '\\n' ? `${escape}\n` : escape));
}
