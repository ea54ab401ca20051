import type { Handlers } from '#shared/contract/index.ts';
import { complete, ping, setLogLevel } from '#core/connection/client-features/live.ts';
import type { Engine } from '../engine.ts';
import { chosenLogLevels } from '../protocol/log-levels.ts';

export function service(engine: Engine): Handlers<'protocol'> {
  const { servers } = engine;
  return {
    ping: (serverId) => ping(servers.connection(serverId)),
    logLevel: (serverId) => servers.live(serverId).connection?.features.logLevel ?? null,
    async setLogLevel({ serverId, level }) {
      await setLogLevel(servers.connection(serverId), level ?? undefined);
      engine.part(chosenLogLevels).set(serverId, level);
      engine.emit('protocol.logLevel');
    },
    complete({ serverId, ref, name, value, others }) {
      const connection = servers.connection(serverId);
      const hasContext = Object.keys(others).length > 0 && connection.identity.protocolVersion >= '2025-06-18';
      return complete(connection, {
        ref,
        argument: { name, value },
        ...(hasContext && { context: { arguments: others } }),
      });
    },
    pickRoot: () => engine.host.pickFolder('Choose a root'),
  };
}
