import { create } from 'zustand';
import type { SignInProgress } from '#shared/contract/auth.ts';
import { SIGN_OUT_NOTES } from '#shared/sign-in.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';

export const SIGN_IN_TAB = 'sign-in';
const NONE: SignInProgress = { steps: [], version: 0 };

const useSignIns = create<Record<string, SignInProgress>>(() => ({}));

export async function followSignIns(): Promise<void> {
  onEvent('auth.progress', ({ serverId, progress }) => useSignIns.setState({ [serverId]: progress }));
  useSignIns.setState(await api.auth.progress());
}

export function useSignIn(serverId: string): SignInProgress {
  return useSignIns((all) => all[serverId] ?? NONE);
}

export async function signOut(serverId: string): Promise<void> {
  showNote(SIGN_OUT_NOTES[await api.auth.signOut(serverId)]);
}
