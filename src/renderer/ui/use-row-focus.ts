import { type RefObject, useEffect, useRef } from 'react';

/**
 * For a list of editable rows marked `data-row`. `changeAt` makes a change, and then moves the focus into that row,
 * or to the list's first button when no row is left, so that adding or removing one never strands the keyboard.
 */
export function useRowFocus<Row>(onChange: (rows: Row[]) => void): {
  list: RefObject<HTMLDivElement | null>;
  changeAt: (index: number, rows: Row[]) => void;
} {
  const list = useRef<HTMLDivElement>(null);
  const wanted = useRef<number>(undefined);
  useEffect(() => {
    if (wanted.current === undefined || !list.current) return;
    const rows = list.current.querySelectorAll('[data-row]');
    const row = rows[Math.min(wanted.current, rows.length - 1)] ?? list.current;
    row.querySelector<HTMLElement>('input, select, button')?.focus();
    wanted.current = undefined;
  });
  function changeAt(index: number, rows: Row[]): void {
    wanted.current = index;
    onChange(rows);
  }
  return { list, changeAt };
}
