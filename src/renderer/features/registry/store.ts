import { create } from 'zustand';
import { api, onEvent } from '#renderer/app/api.ts';
import type { RegistryServer, SnapshotStatus } from '#shared/discovery/registry.ts';
import { type Problem, problemOf } from '#shared/problem.ts';

interface RegistryState {
  /** What is in the search box. */
  typed: string;
  /** What was last searched for. */
  query?: string;
  searching: boolean;
  servers?: RegistryServer[];
  problem?: Problem;
  status?: SnapshotStatus;
  selected?: string;
  /** What was filled in, by server and option. It may hold secrets, so it is never stored. */
  values: Record<string, Record<string, string> | undefined>;
}

export const useRegistry = create<RegistryState>(() => ({ typed: '', searching: false, values: {} }));

let searches = 0;

export async function searchRegistry(query: string): Promise<void> {
  if (!query.trim()) return;
  const mine = ++searches;
  useRegistry.setState({ query, searching: true });
  const outcome = await api.registry.search(query).then(
    ({ servers, snapshot }) => ({ servers, status: snapshot, problem: undefined }),
    (error: unknown) => ({ servers: undefined, problem: problemOf(error) }),
  );
  if (mine === searches) useRegistry.setState({ ...outcome, searching: false });
}

export function followSync(): void {
  onEvent('registry.status', (status) => {
    const { query, searching, status: before } = useRegistry.getState();
    useRegistry.setState({ status });
    // The results on screen came from a part of the snapshot.
    if (query && !searching && before?.syncing && !status.syncing && status.fresh) void searchRegistry(query);
  });
}
