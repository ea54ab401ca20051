import type { EnvironmentList } from '#shared/collections/environment.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { Environments } from '#core/collections/environments.ts';
import type { Engine } from '../engine.ts';

export function service({ secrets, workspace, servers }: Engine): Handlers<'environments'> {
  const environments = new Environments(secrets);

  /** Left as it is, a server would go on talking to production while the top bar says staging. */
  async function restartAffected(): Promise<EnvironmentList> {
    for (const { id, spec } of await workspace.servers()) {
      if (!JSON.stringify(spec).includes('{{')) continue;
      const live = servers.live(id);
      if (live.state.status !== 'connected' && live.state.status !== 'connecting') continue;
      const resolved = await live.resolve().catch(() => undefined);
      if (JSON.stringify(resolved?.spec) !== JSON.stringify(live.connection?.spec ?? null)) void live.connect();
    }
    return environments.list();
  }

  return {
    list: () => environments.list(),
    choose(name) {
      environments.choose(name);
      return restartAffected();
    },
    save: (list) => environments.save(list).then(restartAffected),
  };
}
