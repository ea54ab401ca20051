import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';
import { lastSeen } from '../last-seen.ts';

export function hooks(engine: Engine): ConnectionHooks {
  const { saveSoon, save } = engine.part(lastSeen);
  return { onCatalog: saveSoon, onDisconnected: save };
}
