import { KnownCatalogs } from '#core/discovery/known-catalogs.ts';
import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';

/** After the window has drawn the lists, and once for a burst of changes. */
const SAVE_AFTER_MS = 1000;

/** The last seen catalogs. `save` stores those that are still waiting, so call it before a search. */
export function lastSeen(engine: Engine): { known: KnownCatalogs; waiting: Set<string>; save(): void } {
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
  engine.onShutDown(save);
  return { known, waiting, save };
}

export function hooks(engine: Engine): ConnectionHooks {
  const { waiting, save } = engine.part(lastSeen);
  return {
    onCatalog(serverId) {
      if (waiting.size === 0) setTimeout(save, SAVE_AFTER_MS).unref();
      waiting.add(serverId);
    },
    onDisconnected: save,
  };
}
