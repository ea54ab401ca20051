import { Connection, type ConnectOptions } from '#core/connection/connection.ts';
import type { ServerSpec } from '#shared/server.ts';

/** Connects, and calls `onChange` whenever the server says that one of its lists has changed. */
export async function openFollowed(
  spec: ServerSpec,
  options: ConnectOptions,
  onChange: () => void,
): Promise<Connection> {
  const onNotification = (method: string): void => void (method.endsWith('/list_changed') && onChange());
  const connection = await Connection.open(spec, { ...options, onNotification });
  if (connection.identity.era === 'modern') {
    const filter = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
    // A server that does not take subscriptions has no changes to tell of.
    await connection.client.listen(filter, { timeout: 3000 }).catch(() => undefined);
  }
  return connection;
}

/** Runs `job` one at a time. Calls made while it runs are served together by one more run. */
export function coalesced(job: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve();
  let queued: Promise<void> | undefined;
  return () => {
    queued ??= running.then(() => {
      queued = undefined;
      return job();
    });
    running = queued.catch(() => undefined);
    return queued;
  };
}
