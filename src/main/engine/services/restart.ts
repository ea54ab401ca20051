import type { Handlers } from '#shared/contract/index.ts';
import type { Engine } from '../engine.ts';
import { restarter } from '../workbench/restarter.ts';

export function service(engine: Engine): Handlers<'restart'> {
  const restarts = engine.part(restarter);
  return {
    watched: () => restarts.watched,
    async suggest(serverId) {
      const { likelySources } = await import('#core/collections/watch-files.ts');
      return likelySources((await engine.servers.live(serverId).resolve()).spec);
    },
    async watch({ serverId, paths }) {
      await restarts.watch(serverId, paths);
      return restarts.watched;
    },
  };
}
