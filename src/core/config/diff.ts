import { structuredPatch } from 'diff';
import type { NamedSecret } from '#shared/secrets.ts';
import { Redactor } from '../secrets/redactor.ts';

const CONTEXT_LINES = 3;
const LONGEST_LINE = 2000;

/** How many characters two texts share at one end, up to `limit`. */
function sharedLength(a: string, b: string, end: 'start' | 'end', limit = Math.min(a.length, b.length)): number {
  const part = (text: string, from: number, to: number): string =>
    end === 'start' ? text.slice(from, to) : text.slice(text.length - to, text.length - from);
  let count = 0;
  for (const step of [65_536, 256, 1]) {
    while (count + step <= limit && part(a, count, count + step) === part(b, count, count + step)) count += step;
  }
  return count;
}

/** The changed lines with their context, since splitting all of a large file into lines takes seconds. */
function changedPart(before: string, after: string): { skipped: number; parts: string[] } {
  let start = sharedLength(before, after, 'start');
  let end = before.length - sharedLength(before, after, 'end', Math.min(before.length, after.length) - start);
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    start = start < 2 ? 0 : before.lastIndexOf('\n', start - 2) + 1;
    end = before.indexOf('\n', end) + 1 || before.length;
  }
  let skipped = 0;
  for (let at = before.indexOf('\n'); at >= 0 && at < start; at = before.indexOf('\n', at + 1)) skipped += 1;
  const parts = [before, after].map((text) => text.slice(start, text.length - (before.length - end)));
  return { skipped, parts: parts.map((part) => part.replace(/\r\n?/g, '\n').replace(/(?<=[^\n])$/, '\n')) };
}

/** A unified diff of two versions of a config. Its context lines may hold other servers' secrets, so all are hidden. */
export function redactedDiff(beforeText: string, afterText: string, secrets: NamedSecret[]): string {
  if (beforeText === afterText) return '';
  const redactor = new Redactor();
  for (const { name, value } of secrets) redactor.add(name, value);
  const { skipped, parts } = changedPart(beforeText, afterText);
  const { hunks } = structuredPatch('', '', parts[0] ?? '', parts[1] ?? '', '', '', { context: CONTEXT_LINES });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const hidden = lines.map((line) => line.charAt(0) + redactor.redact(line.slice(1)));
      // A minified file is one long line, of which the part around the change is shown.
      const [was = '', now = ''] = ['-', '+'].map((sign) => hidden.find((line) => line.startsWith(sign))?.slice(1));
      const from = Math.max(0, sharedLength(was, now, 'start') - 100);
      const clipped = (line: string): string => `${line.charAt(0)}…${line.slice(1 + from, from + LONGEST_LINE)}…`;
      return [
        `@@ -${oldLines && oldStart + skipped},${oldLines} +${newStart + skipped},${newLines} @@`,
        ...hidden.map((line) => (line.length > LONGEST_LINE ? clipped(line) : line)),
      ];
    })
    .join('\n');
}
