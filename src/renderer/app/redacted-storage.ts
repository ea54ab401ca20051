import { createJSONStorage, type PersistStorage } from 'zustand/middleware';
import { api } from './api.ts';

/** For a persisted store that holds a server's words, such as a tool's name. It is read at once, as `localStorage` is. */
export function redactedStorage<State>(): PersistStorage<State> | undefined {
  return createJSONStorage<State>(() => ({
    getItem: (name) => localStorage.getItem(name),
    setItem: async (name, json) => localStorage.setItem(name, await api.app.redact(json)),
    removeItem: (name) => localStorage.removeItem(name),
  }));
}
