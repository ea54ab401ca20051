import { type ReactElement, type ReactNode, startTransition, useEffect, useState } from 'react';
import { formatCount } from '#shared/format.ts';
import { Button } from './Button.tsx';

interface Props<Row> {
  rows: Row[];
  /** How many rows appear without being asked for. */
  page: number;
  perFrame?: number;
  children: (row: Row, index: number) => ReactNode;
}

/** Mounts a long list a few rows a frame, so that opening it never stalls the window. */
export function GradualList<Row>({ rows, page, perFrame = 12, children }: Props<Row>): ReactElement {
  const [limit, setLimit] = useState(page);
  const [shown, setShown] = useState(perFrame);
  const wanted = Math.min(limit, rows.length);
  useEffect(() => {
    if (shown >= wanted) return;
    const frame = requestAnimationFrame(() => startTransition(() => setShown(shown + perFrame)));
    return () => cancelAnimationFrame(frame);
  }, [shown, wanted, perFrame]);
  // A last row does not wait, so one that the user adds is there at once.
  const count = wanted <= shown + 1 ? wanted : shown;
  return (
    <>
      {rows.slice(0, count).map(children)}
      {rows.length > limit && (
        <Button className="self-start" onClick={() => setLimit(limit + page)}>
          Show more ({formatCount(rows.length - limit)} left)
        </Button>
      )}
    </>
  );
}
