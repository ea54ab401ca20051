import { asString } from '#shared/catalog.ts';
import { ALL_FEATURES } from '#shared/client-settings.ts';
import { setLogLevel, setRoots } from '#core/connection/client-features/live.ts';
import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';
import { consoleEar } from '../protocol/console-ear.ts';
import { chosenLogLevels } from '../protocol/log-levels.ts';
import { subscriptions } from '../protocol/subscriptions.ts';
import { waitingRequests } from '../protocol/waiting-requests.ts';

export function hooks(engine: Engine): ConnectionHooks {
  return {
    connectOptions: (serverId, { name }) => ({
      offers: ALL_FEATURES,
      ask: engine.part(waitingRequests).askFor(serverId, name),
    }),
    async onConnected(serverId, connection) {
      const { era, capabilities } = connection.identity;
      if (!capabilities.logging) return;
      // An older server logs unasked, and a modern one does not.
      const chosen = engine.part(chosenLogLevels).get(serverId);
      await setLogLevel(connection, chosen === undefined && era === 'modern' ? 'debug' : (chosen ?? undefined));
      engine.emit('protocol.logLevel');
    },
    onEntry: (_serverId, connection, { options }) => setRoots(connection, options?.roots ?? []),
    onFrame: engine.part(consoleEar).hear,
    onNotification(serverId, method, { uri }) {
      if (method === 'notifications/resources/updated')
        engine.part(subscriptions).noteUpdate(serverId, asString(uri) ?? '');
    },
    onDisconnected: (serverId) => engine.part(subscriptions).forget(serverId),
  };
}
