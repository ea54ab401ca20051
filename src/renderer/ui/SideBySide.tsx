import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { memo, type ReactElement, useMemo, useRef, useState } from 'react';
import { plural } from '#shared/format.ts';
import { InPalette } from '#renderer/app/CommandButton.tsx';
import { alignLines, type Line } from './aligned-lines.ts';
import { markWords, type Word } from './marked-words.ts';

interface Props {
  label: string;
  before: string;
  after: string;
  beforeTitle?: string;
  afterTitle?: string;
}

const ROW_HEIGHT = 18;
const MAX_HANGING_INDENT = 16;

const SIDES = {
  before: { sign: '−', line: 'bg-bad/10', word: 'bg-bad/25', Mark: 'del' },
  after: { sign: '+', line: 'bg-ok/10', word: 'bg-ok/25', Mark: 'ins' },
} as const;
type Side = keyof typeof SIDES;

function Cell({
  side,
  line,
  words,
  changed,
}: {
  side: Side;
  line?: Line;
  words: Word[];
  changed: boolean;
}): ReactElement {
  if (!line) return <div className="bg-panel" />;
  const { sign, line: lineColour, word: wordColour, Mark } = SIDES[side];
  // A wrapped line goes on under its own start, so that the nesting stays readable.
  const indent = Math.min(line.text.search(/[^ ]|$/), MAX_HANGING_INDENT);
  return (
    <div className={clsx('flex min-w-0', changed && lineColour)}>
      <span className="w-14 shrink-0 pr-2 text-right whitespace-pre text-muted select-none">
        {line.number} {changed ? sign : ' '}
      </span>
      <span
        className="min-w-0 pr-2 wrap-anywhere whitespace-pre-wrap"
        style={{ paddingLeft: `${indent}ch`, textIndent: `-${indent}ch` }}
      >
        {words.map(({ text, differs }, index) =>
          differs ? (
            <Mark key={index} className={clsx('rounded-xs no-underline', wordColour)}>
              {text}
            </Mark>
          ) : (
            text
          ),
        )}
      </span>
    </div>
  );
}

const Cells = memo(function Cells({
  before,
  after,
  changed,
}: {
  before?: Line;
  after?: Line;
  changed: boolean;
}): ReactElement {
  const words = markWords(before?.text, after?.text);
  return (
    <>
      <Cell side="before" line={before} words={words.before} changed={changed} />
      <Cell side="after" line={after} words={words.after} changed={changed} />
    </>
  );
});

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
  function unfold(): void {
    setFolded(false);
    // The button that had the focus goes away.
    scroller.current?.focus();
  }
  const rows = useMemo(() => alignLines(before, after, isFolded), [before, after, isFolded]);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  return (
    <section aria-label={label} className="flex min-h-0 min-w-0 flex-1 flex-col">
      {rows.some((row) => 'folded' in row) && (
        <InPalette id={`unfold-${label}`} title="Show unchanged lines" run={unfold} />
      )}
      <div
        ref={scroller}
        tabIndex={0}
        className="min-h-0 flex-1 scroll-pt-7 overflow-y-auto font-mono text-sm leading-[18px] contain-strict"
      >
        <div className="sticky top-0 z-10 grid grid-cols-2 divide-x border-y bg-panel font-sans text-muted">
          <p title={beforeTitle} className="truncate px-3 py-1">
            {beforeTitle}
          </p>
          <p title={afterTitle} className="truncate px-3 py-1">
            {afterTitle}
          </p>
        </div>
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
                    onClick={unfold}
                    className="col-span-2 h-6 bg-panel font-sans text-accent hover:underline"
                  >
                    Show {plural(row.folded, 'unchanged line')}
                  </button>
                ) : (
                  <Cells {...row} />
                )}
              </div>
            );
          })}
        </div>
      </div>
    </section>
  );
}
