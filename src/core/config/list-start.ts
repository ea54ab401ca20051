import { isDeepStrictEqual } from 'node:util';
import { lineStart, spliceLines } from './syntax/lines.ts';
import type { Editor, KeyPath, Plain, Value } from './syntax/value.ts';

const MARK = 'sondeMarksThisItem';

/**
 * Rewrites only the start of a list of words whose end stays, as when a wrapper goes before a command, so that the
 * rest keeps its comments. Undefined where the change is of another kind.
 */
export function withNewStart(
  editor: Editor,
  text: string,
  path: KeyPath,
  current: Value | undefined,
  wanted: Plain,
): string | undefined {
  if (!Array.isArray(current) || !Array.isArray(wanted) || wanted.some((word) => typeof word !== 'string'))
    return undefined;
  let kept = 0;
  while (
    kept < Math.min(current.length, wanted.length) &&
    isDeepStrictEqual(current.at(-1 - kept), wanted.at(-1 - kept))
  )
    kept++;
  if (kept === 0) return undefined;
  // An editor replaces an item in place, so a mark shows where that item starts in any syntax.
  const startOf = (index: number): number => editor.set(text, [...path, index], MARK).search(new RegExp(`"?${MARK}`));
  const start = startOf(0);
  const lead = text.slice(lineStart(text, start), start);
  const gap = /^\s*- +$/.test(lead) ? `\n${lead}` : lead.trim() === '' ? `,\n${lead}` : ', ';
  const words = wanted.slice(0, -kept).map((word) => JSON.stringify(word) + gap);
  return spliceLines(text, start, startOf(current.length - kept), words.join(''));
}
