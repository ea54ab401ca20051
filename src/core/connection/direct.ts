import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import { problemOf } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { CALL, type Call } from './call.ts';
import { type Connection, DISCONNECTED } from './connection.ts';
import { CANCELLED } from './negotiate.ts';
import { parseParams } from './params.ts';
import { replyOf } from './reply.ts';

let lastId = 0;

function envelopeOf({ identity, features }: Connection): JsonObject {
  return {
    'io.modelcontextprotocol/protocolVersion': identity.protocolVersion,
    'io.modelcontextprotocol/clientInfo': features.info,
    'io.modelcontextprotocol/clientCapabilities': features.capabilities,
    'io.modelcontextprotocol/logLevel': features.logLevel,
  };
}

/**
 * One exchange around `Client`, which refuses the methods of the other era. Sonde adds only the id and what the
 * envelope lacks, and follows no round of input and no task.
 */
export async function requestDirectly(
  connection: Connection,
  method: string,
  paramsText: string,
  signal: AbortSignal,
): Promise<Reply> {
  const { link, identity, features, client } = connection;
  const written = parseParams(paramsText);
  const isModern = identity.era === 'modern';
  const meta = isModern ? { _meta: { ...envelopeOf(connection), ...asObject(written._meta) } } : {};
  // Not a number, so that it cannot meet one of `Client`'s.
  const id = `console-${++lastId}`;
  const call: Call = { paramsText };
  const message = { jsonrpc: '2.0', id, method, params: { ...written, ...meta, [CALL]: call } } as JSONRPCMessage;
  const stop = features.until(signal);
  const started = performance.now();
  const failure = await new Promise((resolve) => {
    stop.addEventListener('abort', () => resolve(undefined));
    link.send(message, { requestSignal: stop }, () => resolve(undefined)).catch(resolve);
  });
  link.forget(call);
  const measured = { latencyMs: performance.now() - started, requestFrameId: call.request?.id };
  if (call.reply) return { ...replyOf(call.reply, identity.era), ...measured };
  // On modern HTTP, closing the stream is the notice.
  if (signal.aborted && !(isModern && link.wire.kind === 'http'))
    void client.notification({ method: 'notifications/cancelled', params: { requestId: id } }).catch(() => undefined);
  const problem = signal.aborted ? CANCELLED : failure ? problemOf(failure) : (link.lostTo ?? DISCONNECTED);
  return { outcome: signal.aborted ? 'cancelled' : 'failed', text: '', size: 0, problem, ...measured };
}
