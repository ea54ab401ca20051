import type { Handlers } from '#shared/contract/index.ts';
import { Environments } from '#core/collections/environments.ts';
import type { Engine } from '../engine.ts';

export function service({ secrets }: Engine): Handlers<'environments'> {
  const environments = new Environments(secrets);
  return {
    list: () => environments.list(),
    choose(name) {
      environments.choose(name);
      return environments.list();
    },
    async save(list) {
      await environments.save(list);
      return environments.list();
    },
  };
}
