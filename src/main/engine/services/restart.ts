import type { Handlers } from '#shared/contract/index.ts';
import { withoutTap } from '#shared/tap-entry.ts';
import type { Engine } from '../engine.ts';
import { restarter } from '../restarter.ts';

export function service(engine: Engine): Handlers<'restart'> {
  const restarts = engine.part(restarter);
  return {
    watched: () => restarts.watched,
    async suggest(serverId) {
      const { likelySources } = await import('#core/watch-files.ts');
      const { spec } = await engine.servers.live(serverId).resolve();
      return likelySources(withoutTap(spec) ?? spec);
    },
    async watch({ serverId, paths }) {
      await restarts.watch(serverId, paths);
      return restarts.watched;
    },
  };
}
