import type { Handlers } from '#shared/contract/index.ts';
import type { Engine } from '../engine.ts';
import { subscriptions } from '../protocol/subscriptions.ts';

export function service(engine: Engine): Handlers<'resources'> {
  const all = engine.part(subscriptions);
  return {
    subscriptions: () => all.list(),
    subscribe: ({ serverId, uri }) => all.add(serverId, uri),
    unsubscribe: ({ serverId, uri }) => all.remove(serverId, uri),
  };
}
