import { structuredPatch } from 'diff';
import type { NamedSecret } from '#shared/secrets.ts';
import { Redactor } from '../secrets/redactor.ts';

const CONTEXT_LINES = 3;
const LONGEST_LINE = 2000;

function sharedCount<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>, same: (count: number) => boolean): number {
  let count = 0;
  while (count < a.length && count < b.length && same(count)) count += 1;
  return count;
}

/** A unified diff of two versions of a config. Its context lines may hold other servers' secrets, so all are hidden. */
export function redactedDiff(beforeText: string, afterText: string, secrets: NamedSecret[]): string {
  if (beforeText === afterText) return '';
  const redactor = new Redactor();
  for (const { name, value } of secrets) redactor.add(name, value);
  const [before = [], after = []] = [beforeText, afterText].map((text) =>
    text ? text.replace(/\r?\n$/, '').split(/\r\n?|\n/) : [],
  );
  // The library's search is slow on the million unchanged lines of a large file.
  const head = sharedCount(before, after, (at) => before[at] === after[at]);
  const tail = sharedCount(before.slice(head), after.slice(head), (at) => before.at(-1 - at) === after.at(-1 - at));
  const [skip, drop] = [Math.max(0, head - CONTEXT_LINES), Math.max(0, tail - CONTEXT_LINES)];
  const middle = (lines: string[]): string =>
    lines
      .slice(skip, lines.length - drop)
      .map((line) => `${line}\n`)
      .join('');
  const { hunks } = structuredPatch('', '', middle(before), middle(after), '', '', { context: CONTEXT_LINES });
  const [was = '', now = ''] = [before[head], after[head]].map((line) => redactor.redact(line ?? ''));
  const column = sharedCount(was, now, (at) => was[at] === now[at]);
  const show = (line: string): string => {
    const text = redactor.redact(line.slice(1));
    if (text.length <= LONGEST_LINE) return line[0] + text;
    const from = text === was || text === now ? Math.max(0, column - 100) : 0;
    return `${line[0]}${from > 0 ? '…' : ''}${text.slice(from, from + LONGEST_LINE)}…`;
  };
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines && oldStart + skip},${oldLines} +${newStart + skip},${newLines} @@`,
      ...lines.map(show),
    ])
    .join('\n');
}
