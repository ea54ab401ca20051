import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';

export const ROW_HEIGHT = 18;
/** Chromium cannot lay out much more, so a longer text gets a scaled scroll bar. */
const MAX_HEIGHT = 8_000_000;
/** JetBrains Mono at 12px. */
const CHARACTER_WIDTH = 7.2;

interface RowScroll {
  /** Zero until the element has been measured. */
  columns: number;
  visible: number;
  first: number;
  /** For the element that gives the scroll bar its length. */
  height: number;
  moveTo: (row: number) => void;
}

/** Scrolls by rows. The wheel and the keys move by exact rows, however coarse the scroll bar is. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, rowCount: number): RowScroll {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [position, setPosition] = useState(0);
  const visible = Math.max(1, Math.floor(size.height / ROW_HEIGHT));
  const last = Math.max(0, rowCount - visible);
  const range = Math.min(last * ROW_HEIGHT, MAX_HEIGHT);
  const top = last && (Math.min(position, last) / last) * range;
  const clamp = (row: number): number => Math.max(0, Math.min(last, row));

  const onScroll = useEffectEvent(() => {
    const scrollTop = scroller.current?.scrollTop ?? 0;
    if (range > 0 && Math.abs(scrollTop - top) > 1) setPosition(clamp((scrollTop / range) * last));
  });
  const moveBy = useEffectEvent((rows: number | undefined, event: Event) => {
    if (!rows || clamp(position + rows) === position) return;
    event.preventDefault();
    setPosition((current) => clamp(clamp(current) + rows));
  });
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: visible, PageUp: -visible };
    moveBy({ ...steps, End: rowCount, Home: -rowCount }[event.key], event);
  });

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    const stop = new AbortController();
    const options = { signal: stop.signal, passive: false };
    element.addEventListener('scroll', () => onScroll(), options);
    element.addEventListener('wheel', (event) => moveBy(event.deltaY / ROW_HEIGHT, event), options);
    element.addEventListener('keydown', (event) => onKeyDown(event), options);
    return () => {
      observer.disconnect();
      stop.abort();
    };
  }, [scroller]);

  useLayoutEffect(() => {
    if (scroller.current && Math.abs(scroller.current.scrollTop - top) > 1) scroller.current.scrollTo({ top });
  }, [scroller, top]);

  return {
    // In steps of four, so that dragging a divider rewraps less often.
    columns: size.width && Math.max(8, Math.floor(size.width / CHARACTER_WIDTH / 4) * 4),
    visible,
    first: Math.round(Math.min(position, last)),
    height: range + size.height,
    moveTo: (row) => setPosition(Math.max(0, row)),
  };
}
