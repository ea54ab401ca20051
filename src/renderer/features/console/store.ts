import { create } from 'zustand';
import type { HeardFrame } from '#shared/contract/console.ts';
import { loadDraft, setDraft } from '#renderer/app/drafts.ts';
import { showServer } from '#renderer/app/navigation.ts';

export interface ConsoleDraft {
  mode: 'message' | 'bytes';
  method: string;
  params: string;
  bytes: string;
  escapes: boolean;
}

export const EMPTY_DRAFT: ConsoleDraft = { mode: 'message', method: '', params: '{}', bytes: '', escapes: false };

/** By server id. Set while the last thing sent was one with no reply of its own. */
export const useHeard = create<Record<string, HeardFrame[] | undefined>>(() => ({}));

/** The key of the console's draft and of its run. */
export const consoleKey = (serverId: string): string => JSON.stringify(['console', serverId]);

export function saveDraft(serverId: string, draft: ConsoleDraft): void {
  setDraft(consoleKey(serverId), draft, () => `${draft.params}\n${draft.bytes}`);
}

export async function openInConsole(serverId: string, content: Partial<ConsoleDraft>): Promise<void> {
  const draft = (await loadDraft<ConsoleDraft>(consoleKey(serverId))) ?? EMPTY_DRAFT;
  saveDraft(serverId, { ...draft, ...content, mode: content.method === undefined ? 'bytes' : 'message' });
  useHeard.setState({ [serverId]: undefined });
  showServer(serverId, 'console');
}
