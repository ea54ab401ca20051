import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { redactedStorage } from '#renderer/app/redacted-storage.ts';

/** The open prompt, by server id. */
export const useOpenPrompts = create<Record<string, string | undefined>>()(
  persist(() => ({}), { name: 'prompts', storage: redactedStorage() }),
);

/** The key of a prompt's values and of its run. */
export const promptKey = (serverId: string, name: string): string => JSON.stringify(['prompt', serverId, name]);
