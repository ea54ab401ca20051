import { create } from 'zustand';
import type { TrafficSource } from '#shared/contract/traffic.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showPage, useNavigation } from '#renderer/app/navigation.ts';

/** The server that is selected in the sidebar, or every source. Any other scope is a source's id. */
export const SCOPE = { selected: '(selected)', all: '(all)' };

interface Traffic {
  sources: TrafficSource[];
  scope: string;
  query: string;
  openFrameId: number | null;
  /** How much of the page the panel takes. */
  size: 'folded' | 'shared' | 'full';
}

export const useTraffic = create<Traffic>(() => ({
  sources: [],
  scope: SCOPE.selected,
  query: '',
  openFrameId: null,
  size: 'shared',
}));

export const closeFrame = (): void => useTraffic.setState({ openFrameId: null });

export function toggleSize(size: 'folded' | 'full'): void {
  useTraffic.setState((traffic) => ({ size: traffic.size === size ? 'shared' : size }));
}

export function unfold(): void {
  if (useTraffic.getState().size === 'folded') toggleSize('folded');
}

export async function followSources(): Promise<void> {
  // Or one server's frame would stay open beside the next server's traffic.
  useNavigation.subscribe(({ serverId }, before) => {
    if (serverId !== before.serverId && useTraffic.getState().scope === SCOPE.selected) closeFrame();
  });
  // What the user goes to must not stay hidden behind the traffic.
  useNavigation.subscribe(() => useTraffic.getState().size === 'full' && toggleSize('full'));
  onEvent('traffic.sources', (sources) => useTraffic.setState({ sources }));
  useTraffic.setState({ sources: await api.traffic.sources() });
}

/** Shows Traffic on one frame or one source, from anywhere in the app. */
export function showTraffic(what: Partial<Pick<Traffic, 'scope' | 'query' | 'openFrameId'>>): void {
  if (useNavigation.getState().page !== 'servers') showPage('servers');
  unfold();
  useTraffic.setState(what);
}
