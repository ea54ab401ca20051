import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ServerState } from '#shared/contract/servers.ts';

/** What stands in Add server. Undefined until it is pasted, typed or recalled. */
export const useAddText = create<{ text?: string }>(() => ({}));

export const useLastClient = create<{ client: string }>()(
  persist(() => ({ client: 'cursor' }), { name: 'export-client' }),
);

/** By server, the warnings that were dismissed in this run. Other ones show again. */
export const useDismissedChecks = create<Record<string, string | undefined>>(() => ({}));

export type Questions = NonNullable<ServerState['missing']>;

/** What each server has asked for in this run, so that a mistyped answer can be corrected. */
export const useAnswered = create<Record<string, { questions: Questions; isAskedAgain?: boolean } | undefined>>(
  () => ({}),
);

export function askAgain(id: string): void {
  useAnswered.setState(({ [id]: answered }) => ({ [id]: answered && { ...answered, isAskedAgain: true } }));
}
