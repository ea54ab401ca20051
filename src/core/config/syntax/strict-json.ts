// For the JSON files that people write beside configs: collections, policies, snapshots and arguments.
import { visit } from 'jsonc-parser';
import { jsonChildren, type JsonPath, pathLabel, tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import { explainJsonFault } from './json-faults.ts';
import { namingSource, syntaxError } from './value.ts';

/** The comments and trailing commas, in order. Throws at any other departure from JSON. */
function looseParts(text: string): { offset: number; length: number }[] {
  const parts: { offset: number; length: number }[] = [];
  let comma: number | undefined;
  const onValue = (): void => {
    comma = undefined;
  };
  const onEnd = (): void => {
    if (comma !== undefined) parts.push({ offset: comma, length: 1 });
    onValue();
  };
  visit(
    text,
    {
      onComment: (offset, length) => void parts.push({ offset, length }),
      onSeparator: (character, offset) => void (comma = character === ',' ? offset : undefined),
      onLiteralValue: onValue,
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onObjectEnd: onEnd,
      onArrayEnd: onEnd,
      onError(code, offset, length) {
        throw syntaxError(text, offset, ...explainJsonFault(code, text, offset, length));
      },
    },
    { allowTrailingComma: true },
  );
  return parts.toSorted((a, b) => a.offset - b.offset);
}

/** The same text with comments and trailing commas turned into spaces, so that offsets still hold. */
export function strictJson(text: string, source: string): string {
  if (tryParseJson(text) !== undefined) return text;
  if (!text.trim()) {
    throw new InputError({
      code: 'empty-file',
      message: `${source} is empty.`,
      fix: 'Check what was meant to write it.',
    });
  }
  let strict = '';
  for (const { offset, length } of namingSource(source, () => looseParts(text)))
    strict += text.slice(strict.length, offset) + ' '.repeat(length);
  return strict + text.slice(strict.length);
}

/** Only the last of two equal keys would count, which can silently drop an assertion or a hidden name. */
export function refuseRepeatedKeys(strict: string, source: string, looksInto: (path: JsonPath) => boolean): void {
  const containers: [start: number, path: JsonPath][] = [[0, []]];
  for (const [from, parent] of containers) {
    const seen = new Set<string | number>();
    for (const { key, start } of jsonChildren(strict, from)) {
      const path = [...parent, key];
      if (seen.has(key)) {
        const message = `${source} has ${pathLabel(path)} twice.`;
        throw new InputError({ code: 'duplicate-key', message, fix: 'Merge the two, or remove one.' });
      }
      seen.add(key);
      if (looksInto(path)) containers.push([start, path]);
    }
  }
}
