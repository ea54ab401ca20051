import { KnownCatalogs } from '#core/discovery/known-catalogs.ts';
import type { Engine } from './engine.ts';

/** After the window has drawn the lists, and once for a burst of changes. */
const SAVE_AFTER_MS = 1000;

interface LastSeen {
  known: KnownCatalogs;
  saveSoon: (serverId: string) => void;
  /** Stores those that are still waiting, so call it before a search. */
  save: () => void;
}

/** What each server offered when it was last connected. */
export function lastSeen(engine: Engine): LastSeen {
  const known = new KnownCatalogs((error) => engine.report(error));
  const waiting = new Set<string>();
  function save(): void {
    for (const id of waiting) {
      waiting.delete(id);
      try {
        known.remember(id, engine.servers.live(id).lists, engine.redactor);
      } catch (error) {
        engine.report(error);
      }
    }
  }
  function saveSoon(serverId: string): void {
    if (waiting.size === 0) setTimeout(save, SAVE_AFTER_MS).unref();
    waiting.add(serverId);
  }
  engine.onShutDown(save);
  return { known, saveSoon, save };
}
