import { useEffect } from 'react';
import { create } from 'zustand';
import { api } from './api.ts';

const SAVE_AFTER_MS = 250;

/** Null once the store has answered that it has none. */
const useDrafts = create<Record<string, unknown>>(() => ({}));
const unsaved = new Map<string, (() => string) | undefined>();

function save(): void {
  for (const [key, secretsIn] of unsaved) {
    void api.app.remember({ key, json: JSON.stringify(useDrafts.getState()[key]), secretsIn: secretsIn?.() });
  }
  unsaved.clear();
}

window.addEventListener('beforeunload', save);

/** Keeps what the user typed across views and restarts. It is stored redacted: see `app.remember` for `secretsIn`. */
export function setDraft(key: string, value: unknown, secretsIn?: () => string): void {
  useDrafts.setState({ [key]: value });
  if (unsaved.size === 0) setTimeout(save, SAVE_AFTER_MS);
  unsaved.set(key, secretsIn);
}

export async function loadDraft<Value>(key: string): Promise<Value | null> {
  if (useDrafts.getState()[key] === undefined) {
    const stored: unknown = JSON.parse((await api.app.recall(key)) ?? 'null');
    useDrafts.setState((drafts) => ({ [key]: drafts[key] ?? stored }));
  }
  return useDrafts.getState()[key] as Value | null;
}

/** Undefined while it loads, and null when there is none. */
export function useDraft<Value>(key: string): Value | null | undefined {
  useEffect(() => void loadDraft(key), [key]);
  return useDrafts((drafts) => drafts[key]) as Value | null | undefined;
}
