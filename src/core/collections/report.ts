import { structuredPatch } from 'diff';
import type { AssertionResult, RequestResult } from '#shared/collections/model.ts';
import { junitXml } from '../junit.ts';

const MAX_DIFF_LINES = 200;
/** Two large values with nothing in common would take minutes to align. */
const MAX_EDITS = 2000;

function diffLines({ expected, actual }: NonNullable<AssertionResult['diff']>): string[] {
  const patch = structuredPatch('', '', `${expected}\n`, `${actual}\n`, '', '', {
    context: 3,
    maxEditLength: MAX_EDITS,
  });
  const start = (sign: string, text: string): string[] =>
    text.split('\n', MAX_DIFF_LINES / 2).map((line) => sign + line);
  const lines = patch
    ? patch.hunks.flatMap((hunk, index) => (index > 0 ? [' …', ...hunk.lines] : hunk.lines))
    : [...start('-', expected), ...start('+', actual), ' …'];
  const more = lines.length > MAX_DIFF_LINES + 1 ? [` … and ${lines.length - MAX_DIFF_LINES} more lines`] : [];
  const shown = more.length > 0 ? lines.slice(0, MAX_DIFF_LINES) : lines;
  return ['- expected', '+ actual', '', ...[...shown, ...more].map((line) => `${line[0]} ${line.slice(1)}`)];
}

/** Why a request failed, as lines of plain text. */
export function failureLines({ problem, assertions }: RequestResult): string[] {
  if (problem) return [problem.message, problem.fix, ...(problem.details?.split('\n') ?? [])];
  return assertions
    .filter(({ passed }) => !passed)
    .flatMap(({ label, message, diff }) => [
      `${label}: ${message}`,
      ...(diff ? diffLines(diff).map((line) => `  ${line}`.trimEnd()) : []),
    ]);
}

export function runAsJunit(name: string, results: RequestResult[], elapsedMs: number): string {
  const cases = results.map((result) => {
    const lines = result.passed ? undefined : failureLines(result);
    return {
      // CI systems merge cases of one name.
      name: `${result.index + 1}. ${result.name}`,
      seconds: (result.latencyMs ?? 0) / 1000,
      failure: lines && { message: lines[0] ?? '', details: lines.join('\n') },
    };
  });
  return junitXml([{ name, seconds: elapsedMs / 1000, cases }]);
}
