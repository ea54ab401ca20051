import { type ReactElement, useCallback, useRef, useState } from 'react';
import { plural } from '#shared/format.ts';
import { Boundary } from '#renderer/app/Boundary.tsx';
import { useSelectedServer } from '#renderer/features/servers/store.ts';
import { Split } from '#renderer/ui/Split.tsx';
import { FrameDetail } from './FrameDetail.tsx';
import { FrameList } from './FrameList.tsx';
import { ROW_HEIGHT } from './FrameRow.tsx';
import { SCOPE, useTraffic } from './store.ts';
import { TrafficToolbar } from './TrafficToolbar.tsx';
import { usePage } from './use-page.ts';

const AT_END = { from: null, until: null };

/** Where it `fillsPage`, it has no other size, whatever was chosen under a server. */
export function TrafficPanel({ fillsPage }: { fillsPage?: boolean }): ReactElement {
  const { scope, query, openFrameId, size } = useTraffic();
  const server = useSelectedServer();
  const sourceId = scope === SCOPE.all ? null : scope === SCOPE.selected ? (server?.id ?? null) : scope;
  const filter = { sourceId, query };
  const filterKey = JSON.stringify(filter);

  // Positions belong to one filter, so another starts at the end again.
  const [place, setPlace] = useState<{ filterKey?: string; from: number | null; until: number | null }>(AT_END);
  if (place.filterKey !== filterKey) setPlace({ filterKey, ...AT_END });
  const { from, until } = place;
  const move = (to: Partial<typeof place>): void => setPlace({ ...place, ...to });

  const [count, setCount] = useState(8);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setCount(Math.max(1, Math.floor(element.clientHeight / ROW_HEIGHT))));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const region = useRef<HTMLElement>(null);
  const viewport = { filter, from, until, count };
  const page = usePage(viewport);
  const total = page ? page.end - page.start : 0;
  const empty = page?.searching
    ? 'Searching…'
    : query
      ? 'No frame matches.'
      : 'Frames appear here as they are sent and received.';
  return (
    <section ref={region} aria-label="Traffic" className="flex min-h-0 flex-1 flex-col">
      <TrafficToolbar
        filter={filter}
        selectedName={server?.spec.name}
        summary={`${plural(total, 'frame')}${page?.searching ? '…' : ''}`}
        isFollowing={from === null}
        isPaused={until !== null}
        isResizable={!fillsPage}
        onFollow={() => move({ from: from === null ? (page?.from ?? 0) : null })}
        onPause={() => move({ until: until === null ? (page?.end ?? 0) : null })}
        onCleared={() => move(AT_END)}
        onEnterList={() => region.current?.querySelector<HTMLElement>('[role=grid]')?.focus()}
      />
      {(fillsPage || size !== 'folded') && (
        <Split name="frame" sizes={[undefined, '45%']}>
          <div ref={measure} className="flex min-h-0 flex-1">
            {page && total > 0 ? (
              <FrameList page={page} viewport={viewport} onScroll={(position) => move({ from: position })} />
            ) : (
              <p className="m-auto text-muted">{page && empty}</p>
            )}
          </div>
          {openFrameId !== null && (
            <Boundary>
              <FrameDetail id={openFrameId} />
            </Boundary>
          )}
        </Split>
      )}
    </section>
  );
}
