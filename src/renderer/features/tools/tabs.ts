import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { showServer } from '#renderer/app/navigation.ts';
import { redactedStorage } from '#renderer/app/redacted-storage.ts';
import { useRuns } from '#renderer/features/calls/store.ts';

export interface CallTab {
  /** Also the key of its inputs and of its run. A tool's first tab always has the same one. */
  key: string;
  tool: string;
  /** A tab that was only looked at gives way to the next tool. */
  kept: boolean;
}

interface ServerTabs {
  tabs: CallTab[];
  /** The open tab's key. Under a name that ends in "Key" it would be stored as a secret. */
  active?: string;
}

export const NO_TABS: ServerTabs = { tabs: [] };

/** By server id. */
export const useTabs = create<Record<string, ServerTabs | undefined>>()(
  persist(() => ({}), { name: 'call-tabs', storage: redactedStorage() }),
);

const tabsOf = (serverId: string): ServerTabs => useTabs.getState()[serverId] ?? NO_TABS;

export function activeTab(serverId: string): CallTab | undefined {
  const { tabs, active } = tabsOf(serverId);
  return tabs.find(({ key }) => key === active);
}

export function activateTab(serverId: string, active: string): void {
  useTabs.setState({ [serverId]: { ...tabsOf(serverId), active } });
}

export function moveAlongTabs(serverId: string, step: 1 | -1): void {
  const { tabs, active } = tabsOf(serverId);
  const next = tabs.at((tabs.findIndex(({ key }) => key === active) + step) % tabs.length);
  if (next) activateTab(serverId, next.key);
}

/** A `copy` never takes the key of the tool's first tab, whose remembered inputs it would overwrite. */
export function addTab(serverId: string, tool: string, kind: 'preview' | 'copy'): CallTab {
  const kept = kind === 'copy';
  const tabs = tabsOf(serverId).tabs.filter((tab) => tab.kept);
  const keyAt = (slot: number): string => JSON.stringify(['tool', serverId, tool, slot]);
  let slot = kept ? 1 : 0;
  while (tabs.some(({ key }) => key === keyAt(slot))) slot++;
  const tab = { key: keyAt(slot), tool, kept };
  useTabs.setState({ [serverId]: { tabs: [...tabs, tab], active: tab.key } });
  return tab;
}

/** Shows a tool in its tab, from anywhere in the app. */
export function openTool(serverId: string, tool: string): void {
  showServer(serverId, 'tools');
  if (activeTab(serverId)?.tool === tool) return;
  const open = tabsOf(serverId).tabs.find((tab) => tab.tool === tool);
  if (open) activateTab(serverId, open.key);
  else addTab(serverId, tool, 'preview');
}

export function keepTab(serverId: string, { key, kept }: CallTab): void {
  if (kept) return;
  const { tabs, active } = tabsOf(serverId);
  useTabs.setState({
    [serverId]: { active, tabs: tabs.map((tab) => (tab.key === key ? { ...tab, kept: true } : tab)) },
  });
}

/** Its inputs are remembered, and a call in flight goes on. */
export function closeTab(serverId: string, key: string): void {
  const { tabs, active } = tabsOf(serverId);
  const rest = tabs.filter((tab) => tab.key !== key);
  const neighbour = rest[Math.max(0, tabs.findIndex((tab) => tab.key === key) - 1)];
  useTabs.setState({ [serverId]: { tabs: rest, active: active === key ? neighbour?.key : active } });
  if (useRuns.getState()[key]?.status !== 'running') useRuns.setState({ [key]: undefined });
}

/** The tab that already shows this call, if any. */
export function tabShowing(serverId: string, callId: string): CallTab | undefined {
  return tabsOf(serverId).tabs.find(({ key }) => {
    const run = useRuns.getState()[key];
    return run?.status === 'done' && run.call.id === callId;
  });
}
