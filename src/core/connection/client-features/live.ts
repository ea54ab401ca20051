// What the user changes or asks for on an open connection. Each era does these in its own way.
import { asList, asObject } from '#shared/catalog.ts';
import type { LogLevel } from '#shared/client-settings.ts';
import { messageOf, SondeError } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import type { Connection } from '../connection.ts';

/** These have no Cancel, so they have a limit. */
const TIMEOUT_MS = 10_000;

async function succeed(connection: Connection, method: string, params?: object): Promise<Reply> {
  const reply = await connection.request(method, JSON.stringify(params), { timeoutMs: TIMEOUT_MS });
  if (reply.problem) throw new SondeError(reply.problem);
  return reply;
}

/** 2026-07-28 has no `ping`, and every server of it answers `server/discover`. */
export async function ping(connection: Connection): Promise<{ method: string; latencyMs: number }> {
  const method = connection.identity.era === 'modern' ? 'server/discover' : 'ping';
  return { method, latencyMs: (await succeed(connection, method)).latencyMs };
}

/** In 2026-07-28 the level goes with each request, and without one the server logs nothing. */
export async function setLogLevel(connection: Connection, level: LogLevel | undefined): Promise<void> {
  if (level && connection.identity.era === 'legacy') await succeed(connection, 'logging/setLevel', { level });
  connection.features.logLevel = level;
}

/** A server of 2026-07-28 asks for the roots each time that it needs them, so it needs no notice. */
export async function setRoots({ features, identity, client }: Connection, roots: string[]): Promise<void> {
  if (JSON.stringify(roots) === JSON.stringify(features.roots)) return;
  features.roots = roots;
  if (identity.era === 'legacy' && features.declared.has('roots'))
    await client.notification({ method: 'notifications/roots/list_changed' });
}

export interface Completion {
  values: string[];
  hasMore: boolean;
}

/** The most values that the specification lets a server send. */
const MAX_COMPLETIONS = 100;

export async function complete(connection: Connection, params: object): Promise<Completion> {
  const { values, hasMore } = asObject((await succeed(connection, 'completion/complete', params)).result?.completion);
  const texts = asList(values).filter((value) => typeof value === 'string');
  return { values: [...new Set(texts)].slice(0, MAX_COMPLETIONS), hasMore: hasMore === true };
}

/** Gives the function that ends the subscription. `onEnded` is called if the server ends it first. */
export async function subscribe(
  connection: Connection,
  uri: string,
  onEnded: () => void,
): Promise<() => Promise<unknown>> {
  if (connection.identity.era === 'legacy') {
    await succeed(connection, 'resources/subscribe', { uri });
    return () => succeed(connection, 'resources/unsubscribe', { uri });
  }
  const refusal = (cause: string): SondeError =>
    new SondeError({
      code: 'subscription-refused',
      message: `The server did not take the subscription: ${cause}`,
      fix: 'Check that it declares resources.subscribe, and acknowledges this URI.',
    });
  const subscription = await connection.client
    .listen({ resourceSubscriptions: [uri] }, { timeout: TIMEOUT_MS })
    .catch((error: unknown) => Promise.reject(refusal(messageOf(error))));
  if (!subscription.honoredFilter.resourceSubscriptions?.includes(uri)) {
    await subscription.close();
    throw refusal('its acknowledgement leaves the URI out.');
  }
  void subscription.closed.then((cause) => cause !== 'local' && onEnded());
  return () => subscription.close();
}
