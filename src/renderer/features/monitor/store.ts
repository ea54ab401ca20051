import { create } from 'zustand';
import type { MonitorState } from '#shared/contract/monitor.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showPage } from '#renderer/app/navigation.ts';

export const useMonitors = create<{ states: Record<string, MonitorState>; selectedId?: string }>(() => ({
  states: {},
}));

export async function followMonitors(): Promise<void> {
  onEvent('monitor.states', (states) => useMonitors.setState({ states }));
  onEvent('monitor.sample', ({ id, sample }) =>
    useMonitors.setState(({ states }) =>
      states[id] ? { states: { ...states, [id]: { ...states[id], last: sample } } } : {},
    ),
  );
  useMonitors.setState({ states: await api.monitor.all() });
}

export function showMonitor(selectedId: string): void {
  useMonitors.setState({ selectedId });
  showPage('monitor');
}
