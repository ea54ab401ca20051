import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { RequestResult } from '#shared/collections/model.ts';
import type { CollectionSummary } from '#shared/contract/collections.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showPage } from '#renderer/app/navigation.ts';

export interface RunState {
  isRunning: boolean;
  /** How many requests the last run set out to make, and its results so far. */
  total: number;
  latest: RequestResult[];
  /** By index, with the request as it was then, so that an edit takes its result away. */
  results: Record<number, { request: string; result: RequestResult } | undefined>;
}

export const useCollections = create<{ list?: CollectionSummary[] }>(() => ({}));
export const useCollectionRuns = create<Record<string, RunState | undefined>>(() => ({}));

interface Selection {
  path: string | null;
  index: number;
  tab: 'request' | 'result';
}

export const useSelection = create<Selection>()(
  persist((): Selection => ({ path: null, index: 0, tab: 'request' }), { name: 'collection' }),
);

let loading: Promise<void> | undefined;

/** Collections are read when something first needs them, not at launch. */
export function loadCollections(): Promise<void> {
  if (!loading) onEvent('collections.changed', (list) => useCollections.setState({ list }));
  return (loading ??= api.collections.list().then(
    (list) => useCollections.setState({ list }),
    (error: unknown) => {
      useCollections.setState({ list: [] });
      throw error;
    },
  ));
}

export function showCollection(path: string): void {
  useSelection.setState({ path, index: 0, tab: 'request' });
  showPage('collections');
}
