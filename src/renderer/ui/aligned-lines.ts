import { diffArrays } from 'diff';

export interface Line {
  number: number;
  text: string;
}

/** A line of each text side by side, or a fold that stands for `folded` equal lines. */
export type AlignedRow = { before?: Line; after?: Line; changed: boolean } | { folded: number };

const CONTEXT = 3;
/** Past this, the differing stretch is shown as replaced whole, so that the window never waits. */
const TIME_LIMIT_MS = 40;

type Run = { count: number; added?: boolean; removed?: boolean };

function runsOf(before: string[], after: string[]): Run[] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old, current] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const middle = diffArrays(old, current, { timeout: TIME_LIMIT_MS }) ?? [
    { count: old.length, removed: true },
    { count: current.length, added: true },
  ];
  return [{ count: head }, ...middle, { count: tail }].filter(({ count }) => count > 0);
}

/** With `fold`, only a few equal lines are kept around each change. */
export function alignLines(beforeText: string, afterText: string, fold: boolean): AlignedRow[] {
  const [before = [], after = []] = [beforeText, afterText].map((text) => (text === '' ? [] : text.split('\n')));
  const rows: AlignedRow[] = [];
  let [left, right] = [0, 0];
  const take = (fromBefore: number, fromAfter: number, changed: boolean): void => {
    for (let index = 0; index < Math.max(fromBefore, fromAfter); index++) {
      rows.push({
        before: index < fromBefore ? { text: before[left] ?? '', number: ++left } : undefined,
        after: index < fromAfter ? { text: after[right] ?? '', number: ++right } : undefined,
        changed,
      });
    }
  };
  const runs = runsOf(before, after);
  for (const [index, { count, added, removed }] of runs.entries()) {
    const next = runs[index + 1];
    if (removed) take(count, next?.added ? next.count : 0, true);
    else if (added) take(0, runs[index - 1]?.removed ? 0 : count, true);
    else {
      const [lead, trail] = [index === 0 ? 0 : CONTEXT, next ? CONTEXT : 0];
      const folded = count - lead - trail;
      if (!fold || folded < 2 || runs.length === 1) take(count, count, false);
      else {
        take(lead, lead, false);
        rows.push({ folded });
        [left, right] = [left + folded, right + folded];
        take(trail, trail, false);
      }
    }
  }
  return rows;
}
