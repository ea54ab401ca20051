import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';
import { restarter } from '../restarter.ts';

export function hooks(engine: Engine): ConnectionHooks {
  return {
    // At each attempt, not each success: the save that mends a server which fails to start must restart it too.
    connectOptions(serverId) {
      engine.part(restarter).resume(serverId);
      return {};
    },
  };
}
