import { type KeyboardEvent, type ReactElement, useId, useLayoutEffect, useRef, type WheelEvent } from 'react';
import type { TrafficPage } from '#shared/contract/traffic.ts';
import { api } from '#renderer/app/api.ts';
import { indexAfterKey } from '#renderer/ui/VirtualList.tsx';
import { FrameRow, ROW_HEIGHT } from './FrameRow.tsx';
import { closeFrame, useTraffic } from './store.ts';
import type { Viewport } from './use-page.ts';

interface Props {
  page: TrafficPage;
  viewport: Viewport;
  /** Null goes back to following the end. */
  onScroll: (from: number | null) => void;
}

/** Browsers cap an element's height, so a long list's scrollbar is scaled. The wheel and the keys still move by rows. */
const MAX_TRACK = 1_000_000;

/** Draws the rows that the store gave, beside a scrollbar that stands for all that match. */
export function FrameList({ page, viewport, onScroll }: Props): ReactElement {
  const { start, end, rows } = page;
  const { count, filter } = viewport;
  const openFrameId = useTraffic((traffic) => traffic.openFrameId);
  const id = useId();
  const scrollbar = useRef<HTMLDivElement>(null);
  const motion = useRef({ placedAt: 0, wheelRest: 0 });
  const lastTop = Math.max(start, end - count);
  const top = Math.min(viewport.from ?? lastTop, lastTop);
  const travel = Math.min(MAX_TRACK, (lastTop - start) * ROW_HEIGHT);
  const scrollTo = (position: number): void => onScroll(position >= lastTop ? null : Math.max(start, position));

  useLayoutEffect(() => {
    const element = scrollbar.current;
    if (!element) return;
    element.scrollTop = lastTop > start ? ((top - start) / (lastTop - start)) * travel : 0;
    motion.current.placedAt = element.scrollTop;
  }, [top, start, lastTop, travel]);

  function onDrag(): void {
    const scrollTop = scrollbar.current?.scrollTop ?? 0;
    if (Math.abs(scrollTop - motion.current.placedAt) >= 1)
      scrollTo(start + Math.round((scrollTop / travel) * (lastTop - start)));
  }

  function onWheel({ deltaY }: WheelEvent): void {
    const distance = motion.current.wheelRest + deltaY;
    motion.current.wheelRest = distance % ROW_HEIGHT;
    if (Math.abs(distance) >= ROW_HEIGHT) scrollTo(top + Math.trunc(distance / ROW_HEIGHT));
  }

  async function onKeyDown(event: KeyboardEvent): Promise<void> {
    if (event.key === 'Escape') return closeFrame();
    const open = rows.findIndex((row) => row.id === openFrameId);
    const index = indexAfterKey(event.key, page.from - start + (open === -1 ? rows.length : open), end - start);
    if (index === undefined) return;
    event.preventDefault();
    const position = start + index;
    if (position < top || position >= top + count) scrollTo(position < top ? position : position - count + 1);
    const row =
      rows[position - page.from] ?? (await api.traffic.page({ ...viewport, from: position, count: 1 })).rows[0];
    useTraffic.setState({ openFrameId: row?.id ?? null });
  }

  return (
    <>
      <div
        role="grid"
        aria-label="Frames"
        aria-activedescendant={rows.some((row) => row.id === openFrameId) ? `${id}${openFrameId}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={onWheel}
        className="@container min-w-0 flex-1 overflow-hidden font-mono text-sm contain-strict"
      >
        {rows.map((row) => (
          <FrameRow
            key={row.id}
            row={row}
            domId={`${id}${row.id}`}
            isOpen={row.id === openFrameId}
            showsSource={filter.sourceId === null}
            onOpen={() => useTraffic.setState({ openFrameId: row.id })}
          />
        ))}
      </div>
      <div ref={scrollbar} aria-hidden tabIndex={-1} onScroll={onDrag} className="w-3 shrink-0 overflow-y-auto">
        <div style={{ height: `calc(100% + ${travel}px)` }} />
      </div>
    </>
  );
}
