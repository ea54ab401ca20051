import clsx from 'clsx';
import { type ReactElement, type ReactNode, useCallback, useState } from 'react';
import { Button } from './Button.tsx';

interface Props {
  lines: number;
  className?: string;
  children: ReactNode;
}

/** The first lines of a text whose length a server decides, so that it cannot push what follows out of view. */
export function Excerpt({ lines, className, children }: Props): ReactElement {
  const [isLong, setLong] = useState(false);
  const [isWhole, setWhole] = useState(false);
  const measure = useCallback(
    (content: HTMLDivElement) => {
      const observer = new ResizeObserver(() =>
        setLong(content.offsetHeight > (lines + 1.5) * parseFloat(getComputedStyle(content).lineHeight)),
      );
      observer.observe(content);
      return () => observer.disconnect();
    },
    [lines],
  );
  const isCut = isLong && !isWhole;
  return (
    <div className={clsx('flex min-w-0 shrink-0 flex-col', className)}>
      {/* The button takes a line, so a text that is only that much longer stays whole. */}
      <div
        className={clsx('overflow-hidden', isCut && 'mask-b-from-[calc(100%-0.8lh)]')}
        style={{ maxHeight: isWhole ? undefined : `${isLong ? lines + 0.2 : lines + 1.5}lh` }}
      >
        <div ref={measure}>{children}</div>
      </div>
      {isLong && (
        <Button variant="link" className="-ml-1 self-start" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? 'show less' : 'show all'}
        </Button>
      )}
    </div>
  );
}
