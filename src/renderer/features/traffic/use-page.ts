import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { TrafficFilter, TrafficPage } from '#shared/contract/traffic.ts';
import { api, onEvent } from '#renderer/app/api.ts';

export interface Viewport {
  filter: TrafficFilter;
  /** The position of the top row; null follows the end. */
  from: number | null;
  /** Set while paused. */
  until: number | null;
  count: number;
}

/** Under a flood the rows change faster than anyone can read, so drawing them each frame would only cost time. */
const LIVE_EVERY_MS = 50;

/** The rows in view, kept up with the store by one request at a time. */
export function usePage(viewport: Viewport): TrafficPage | undefined {
  const [page, setPage] = useState<TrafficPage>();
  const pump = useRef({ isBusy: false, isStale: false });
  const fetchPage = useEffectEvent(() => api.traffic.page(viewport));
  const refresh = useEffectEvent(async () => {
    const state = pump.current;
    state.isStale = true;
    if (state.isBusy) return;
    state.isBusy = true;
    try {
      while (state.isStale) {
        state.isStale = false;
        setPage(await fetchPage());
      }
    } finally {
      state.isBusy = false;
    }
  });

  const wanted = JSON.stringify(viewport);
  useEffect(() => void (wanted && refresh()), [wanted]);
  useEffect(() => {
    let timer: number | undefined;
    let lastAt = 0;
    const stop = onEvent('traffic.changed', () => {
      timer ??= window.setTimeout(
        () => {
          [timer, lastAt] = [undefined, performance.now()];
          void refresh();
        },
        lastAt + LIVE_EVERY_MS - performance.now(),
      );
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, []);
  return page;
}
