import { diffWordsWithSpace } from 'diff';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { plural } from '#shared/format.ts';

export interface Word {
  text: string;
  differs?: boolean;
}

const MAX_SHOWN_LENGTH = 20_000;
const LEAD_LENGTH = 200;

/** Where to start showing two lines, so that their first difference is never in the part that is cut off. */
function startOf(before: string, after: string): number {
  if (before === after) return 0;
  let same = 0;
  while (before[same] === after[same]) same++;
  return same > MAX_SHOWN_LENGTH - LEAD_LENGTH ? same - LEAD_LENGTH : 0;
}

function shown(text: string, start: number): string {
  const rest = text.length - start - MAX_SHOWN_LENGTH;
  const head = start > 0 ? `(${plural(start, 'character')}) …` : '';
  const tail = rest > 0 ? `… (${plural(rest, 'more character')})` : '';
  return head + showInvisible(text.slice(start, start + MAX_SHOWN_LENGTH)) + tail;
}

/** Both sides of a line as they are shown. The words that differ are marked, unless they are too many to help. */
export function markWords(before = '', after = ''): { before: Word[]; after: Word[] } {
  const start = startOf(before, after);
  const [old, now] = [shown(before, start), shown(after, start)];
  const parts = old && now && old !== now && diffWordsWithSpace(old, now, { maxEditLength: 200 });
  if (!parts) return { before: [{ text: old }], after: [{ text: now }] };
  return {
    before: parts.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, differs: removed })),
    after: parts.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, differs: added })),
  };
}
