import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { diffWordsWithSpace } from 'diff';
import { type ReactElement, type ReactNode, useMemo, useRef, useState } from 'react';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { plural } from '#shared/format.ts';
import { alignLines, type Line } from './aligned-lines.ts';

interface Props {
  label: string;
  before: string;
  after: string;
  beforeTitle?: string;
  afterTitle?: string;
}

const ROW_HEIGHT = 18;
const MAX_MARKED_LENGTH = 4000;
const MAX_SHOWN_LENGTH = 20_000;

const SIDES = {
  before: { sign: '−', line: 'bg-bad/10', word: 'bg-bad/25', Mark: 'del' },
  after: { sign: '+', line: 'bg-ok/10', word: 'bg-ok/25', Mark: 'ins' },
} as const;
type Side = keyof typeof SIDES;

function shown(text: string): string {
  const rest = text.length - MAX_SHOWN_LENGTH;
  return showInvisible(rest > 0 ? `${text.slice(0, MAX_SHOWN_LENGTH)}… (${plural(rest, 'more character')})` : text);
}

/** One side of a changed line, with the words that differ marked. */
function markedWords(side: Side, before: string, after: string): ReactNode {
  const isShort = before.length + after.length < MAX_MARKED_LENGTH;
  const parts = isShort ? diffWordsWithSpace(shown(before), shown(after), { maxEditLength: 200 }) : undefined;
  const { Mark, word } = SIDES[side];
  return (
    parts?.map(({ value, added, removed }, index) => {
      if (!added && !removed) return value;
      return (
        added === (side === 'after') && (
          <Mark key={index} className={clsx('rounded-xs no-underline', word)}>
            {value}
          </Mark>
        )
      );
    }) ?? shown(side === 'after' ? after : before)
  );
}

function Cell({ side, row }: { side: Side; row: { before?: Line; after?: Line; changed: boolean } }): ReactElement {
  const { before, after, changed, [side]: line } = row;
  if (!line) return <div className="bg-panel" />;
  return (
    <div className={clsx('flex min-w-0', changed && SIDES[side].line)}>
      <span className="w-14 shrink-0 pr-2 text-right whitespace-pre text-muted select-none">
        {line.number} {changed ? SIDES[side].sign : ' '}
      </span>
      <span className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap">
        {changed && before && after ? markedWords(side, before.text, after.text) : shown(line.text)}
      </span>
    </div>
  );
}

/** Two texts of any length, line against line. Long equal stretches are folded, and invisible characters are shown. */
export function SideBySide({
  label,
  before,
  after,
  beforeTitle = 'Before',
  afterTitle = 'After',
}: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [isFolded, setFolded] = useState(true);
  const rows = useMemo(() => alignLines(before, after, isFolded), [before, after, isFolded]);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  return (
    <section aria-label={label} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="grid shrink-0 grid-cols-2 divide-x border-y bg-panel text-sm text-muted">
        <p className="truncate px-3 py-1">{beforeTitle}</p>
        <p className="truncate px-3 py-1">{afterTitle}</p>
      </div>
      <div
        ref={scroller}
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto font-mono text-sm leading-[18px] contain-strict"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index] ?? { folded: 0 };
            return (
              <div
                key={index}
                ref={virtualizer.measureElement}
                data-index={index}
                style={{ top: start }}
                className="absolute inset-x-0 grid grid-cols-2 divide-x"
              >
                {'folded' in row ? (
                  <button
                    type="button"
                    onClick={() => setFolded(false)}
                    className="col-span-2 h-6 bg-panel font-sans text-accent hover:underline"
                  >
                    Show {plural(row.folded, 'unchanged line')}
                  </button>
                ) : (
                  <>
                    <Cell side="before" row={row} />
                    <Cell side="after" row={row} />
                  </>
                )}
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
