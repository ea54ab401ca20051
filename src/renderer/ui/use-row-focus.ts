import { type RefObject, useEffect, useRef } from 'react';

/**
 * For a list of editable rows marked `data-row`. `focusRow` moves the focus into a row once the change has rendered,
 * or to the list's first button when no row is left, so that adding or removing one never strands the keyboard.
 */
export function useRowFocus(): { list: RefObject<HTMLDivElement | null>; focusRow: (index: number) => void } {
  const list = useRef<HTMLDivElement>(null);
  const wanted = useRef<number>(undefined);
  useEffect(() => {
    if (wanted.current === undefined || !list.current) return;
    const rows = list.current.querySelectorAll('[data-row]');
    const row = rows[Math.min(wanted.current, rows.length - 1)] ?? list.current;
    row.querySelector<HTMLElement>('input, select, button')?.focus();
    wanted.current = undefined;
  });
  return { list, focusRow: (index) => void (wanted.current = index) };
}
