import { Connection, type ConnectOptions } from '#core/connection/connection.ts';
import { followListChanges, listsChangedBy } from '#core/connection/list-changes.ts';
import type { ServerSpec } from '#shared/server.ts';

/** Connects, and calls `onChange` whenever the server says that one of its lists has changed. */
export async function openFollowed(
  spec: ServerSpec,
  options: ConnectOptions,
  onChange: () => void,
): Promise<Connection> {
  const onNotification = (method: string): void => void (listsChangedBy(method).length > 0 && onChange());
  const connection = await Connection.open(spec, { ...options, onNotification });
  followListChanges(connection);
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
