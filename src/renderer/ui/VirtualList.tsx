import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useId, useRef } from 'react';

interface Props<Item> {
  label: string;
  items: readonly Item[];
  rowHeight: number;
  /** -1 for none. */
  selectedIndex: number;
  onSelect: (item: Item, index: number) => void;
  /** A row's accessible name. */
  nameOf: (item: Item) => string;
  children: (item: Item) => ReactNode;
}

/** The index that an arrow, page, Home or End key moves a selection to. */
export function indexAfterKey(key: string, index: number, count: number): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 10,
    PageUp: -10,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  return step === undefined || count === 0 ? undefined : Math.max(0, Math.min(count - 1, index + step));
}

/** A single-choice list of any length that renders only the rows in view. */
export function VirtualList<Item>(props: Props<Item>): ReactElement {
  const { label, items, rowHeight, selectedIndex, onSelect, nameOf, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const id = useId();
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 3,
  });
  useEffect(() => {
    if (selectedIndex >= 0) virtualizer.scrollToIndex(selectedIndex);
  }, [virtualizer, selectedIndex]);

  function onKeyDown(event: KeyboardEvent): void {
    const index = indexAfterKey(event.key, selectedIndex, items.length);
    if (index === undefined) return;
    event.preventDefault();
    onSelect(items[index] as Item, index);
  }

  const rows = virtualizer.getVirtualItems();
  return (
    <div
      ref={scroller}
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows.some(({ index }) => index === selectedIndex) ? `${id}${selectedIndex}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="min-h-0 flex-1 overflow-y-auto contain-strict"
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start }) => {
          const item = items[index] as Item;
          return (
            <div
              key={index}
              id={`${id}${index}`}
              role="option"
              aria-label={nameOf(item)}
              aria-selected={index === selectedIndex}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              onClick={() => onSelect(item, index)}
              style={{ top: start, height: rowHeight }}
              className={clsx(
                'absolute inset-x-2 flex cursor-default flex-col justify-center overflow-hidden rounded-md px-2',
                index === selectedIndex ? 'bg-selected' : 'hover:bg-panel',
              )}
            >
              {children(item)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
