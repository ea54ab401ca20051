import { create } from 'zustand';
import type { CallRecord } from '#shared/contract/calls.ts';

/** The call whose app is open, by server id. */
export const useAppCalls = create<Record<string, CallRecord | undefined>>(() => ({}));
