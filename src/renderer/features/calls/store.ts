import { create } from 'zustand';
import type { CallRecord } from '#shared/contract/calls.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import type { Progress } from '#shared/reply.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { features } from '#renderer/app/feature.ts';

/** What a Response pane shows. */
export type Run =
  | { status: 'running'; id: string; startedAt: number; progress?: Progress }
  | { status: 'done'; call: CallRecord }
  /** Nothing was sent. */
  | { status: 'refused'; problem: Problem };

const RECENT_CALLS = 8;

/** The last run of each editor, by a key that the editor chooses. */
export const useRuns = create<Record<string, Run | undefined>>(() => ({}));
export const useRecentCalls = create<CallRecord[]>(() => []);

/** Sends a request, and follows it under `key`. If `params` throws, its problem is shown and nothing is sent. */
export async function runRequest(
  key: string,
  request: { serverId: string; method: string; params: () => string; direct?: boolean },
): Promise<void> {
  const id = crypto.randomUUID();
  let outcome: Run;
  try {
    const call = api.calls.run({ ...request, id, params: request.params() });
    useRuns.setState({ [key]: { status: 'running', id, startedAt: performance.now() } });
    outcome = { status: 'done', call: await call };
  } catch (error) {
    outcome = { status: 'refused', problem: problemOf(error) };
  }
  const current = useRuns.getState()[key];
  const wasOvertaken = current?.status === 'running' && current.id !== id;
  if (!wasOvertaken) useRuns.setState({ [key]: outcome });
}

/** Shows a past call in the editor for its method, or else in the one for `*`. */
export async function openCall(id: string): Promise<void> {
  const stored = await api.calls.get(id);
  const editors = new Map(features.flatMap((feature) => Object.entries(feature.openCall ?? {})));
  if (stored) await (editors.get(stored.call.method) ?? editors.get('*'))?.(stored.call, stored.params);
}

export async function followCalls(): Promise<void> {
  onEvent('calls.finished', (call) =>
    useRecentCalls.setState((calls) => [call, ...calls].slice(0, RECENT_CALLS), true),
  );
  onEvent('calls.cleared', () => useRecentCalls.setState([], true));
  onEvent('calls.progress', ({ id, progress }) => {
    for (const [key, run] of Object.entries(useRuns.getState())) {
      if (run?.status === 'running' && run.id === id) useRuns.setState({ [key]: { ...run, progress } });
    }
  });
  useRecentCalls.setState(await api.calls.recent(), true);
}
