import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { messageOf } from '#shared/problem.ts';
import { searchPattern, type TextMatch, type TextPage, type TextSource } from '#shared/results/text-document.ts';
import { highlightJson } from './highlight.tsx';
import { ROW_HEIGHT, useRowScroll } from './use-row-scroll.ts';

export interface TextSearch {
  query: string;
  /** Which match to show. It wraps around. */
  index: number;
  onCount: (count: number) => void;
}

interface Props {
  label: string;
  /** Keep it the same from render to render. */
  source: TextSource;
  isJson: boolean;
  /** Shown until the first rows arrive. */
  start?: string;
  search?: TextSearch;
}

type Row = TextPage['rows'][number];

const ROWS_PER_BLOCK = 50;

/** The offsets of the matches in a page, also of those that a wrap cuts in two. */
function matchesIn({ rows }: TextPage, query: string): number[] {
  if (!query) return [];
  const text = rows.map((row) => row.text).join('');
  return Array.from(text.matchAll(searchPattern(query)), ({ index }) => index + (rows[0]?.offset ?? 0));
}

function marked({ offset, text }: Row, matches: number[], length: number, current: number | undefined): ReactNode[] {
  let end = 0;
  const parts = matches.flatMap((match) => {
    const before = text.slice(end, Math.max(0, match - offset));
    const found = text.slice(Math.max(0, match - offset), (end = match - offset + length));
    const colours = match === current ? 'bg-warn text-canvas' : 'bg-warn/25 text-ink';
    return [
      before,
      <mark key={match} className={colours}>
        {found}
      </mark>,
    ];
  });
  return [...parts, text.slice(end)];
}

/** Read-only text of any size. It asks its source only for the rows in view, and fills a flex column. */
export function PagedText({ label, source, isJson, start = '', search }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState<TextPage>();
  const [current, setCurrent] = useState<number>();
  const [failure, setFailure] = useState<string>();
  const { columns, visible, first, height, moveTo } = useRowScroll(scroller, page?.rowCount ?? 0);
  const from = Math.max(0, Math.floor(first / ROWS_PER_BLOCK) - 1) * ROWS_PER_BLOCK;
  const { query = '', index = 0 } = search ?? {};

  useEffect(() => {
    if (columns === 0) return;
    let isCurrent = true;
    Promise.resolve(source.page({ columns, from, count: visible + 3 * ROWS_PER_BLOCK })).then(
      (next) => isCurrent && setPage(next),
      (error: unknown) => setFailure(messageOf(error)),
    );
    return () => void (isCurrent = false);
  }, [source, columns, from, visible]);

  const show = useEffectEvent(({ count, at }: TextMatch) => {
    search?.onCount(count);
    setCurrent(at?.offset);
    if (at && (at.row < first || at.row >= first + visible)) moveTo(at.row - Math.floor(visible / 2));
  });
  useEffect(() => {
    if (columns === 0 || !query) return;
    let isCurrent = true;
    Promise.resolve(source.find({ columns, query, index })).then(
      (match) => isCurrent && show(match),
      (error: unknown) => setFailure(messageOf(error)),
    );
    return () => void (isCurrent = false);
  }, [source, columns, visible, query, index]);

  const matches = page ? matchesIn(page, query) : [];
  function painted(row: Row): ReactNode {
    const inRow = matches.filter((match) => match + query.length > row.offset && match < row.offset + row.text.length);
    if (inRow.length > 0) return marked(row, inRow, query.length, current);
    if (!isJson) return row.text;
    // In indented JSON, it is a long string that makes a line wrap.
    return row.continues ? <span className="text-ok">{row.text}</span> : highlightJson(row.text);
  }
  // While a far page is on its way, the nearest rows at hand stay up.
  const skipped = page ? Math.max(0, Math.min(first - page.from, page.rows.length - visible)) : 0;
  return (
    <div
      ref={scroller}
      role="group"
      aria-label={label}
      aria-busy={!page}
      tabIndex={0}
      className="min-h-16 flex-1 overflow-x-auto overflow-y-scroll font-mono text-sm leading-[18px] contain-strict"
    >
      {failure && (
        <p role="alert" className="font-sans text-bad">
          {failure}
        </p>
      )}
      {page ? (
        <div style={{ height }}>
          <div className="sticky top-0 whitespace-pre [tab-size:2]">
            {page.rows.slice(skipped, skipped + visible).map((row) => (
              <div key={row.offset} style={{ height: ROW_HEIGHT }}>
                {painted(row)}
              </div>
            ))}
          </div>
        </div>
      ) : (
        <div className="h-full overflow-hidden break-all whitespace-pre-wrap">
          {isJson ? highlightJson(start) : start}
        </div>
      )}
    </div>
  );
}
