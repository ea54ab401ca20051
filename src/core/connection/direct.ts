import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { asObject, type JsonObject, entryNamed } from '#shared/catalog.ts';
import { compactJson, jsonAt, jsonObject, withMembers } from '#shared/json-text.ts';
import { problemOf } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { paramHeaders } from '#core/wire/http/headers.ts';
import { toWireData, type WireData } from '#core/wire/line-splitter.ts';
import { CALL, type Call } from './call.ts';
import { type Connection, DISCONNECTED } from './connection.ts';
import { CANCELLED } from './negotiate.ts';
import { parseParams } from './params.ts';
import { replyOf } from './reply.ts';

let lastId = 0;

function withEnvelope({ identity, features }: Connection, paramsText: string): JsonObject {
  const written = parseParams(paramsText);
  if (identity.era !== 'modern') return written;
  const envelope = {
    'io.modelcontextprotocol/protocolVersion': identity.protocolVersion,
    'io.modelcontextprotocol/clientInfo': features.info,
    'io.modelcontextprotocol/clientCapabilities': features.capabilities,
    'io.modelcontextprotocol/logLevel': features.logLevel,
  };
  return { ...written, _meta: { ...envelope, ...asObject(written._meta) } };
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
  const isModern = identity.era === 'modern';
  // Not a number, so that it cannot meet one of `Client`'s.
  const id = `console-${++lastId}`;
  const call: Call = { paramsText };
  const params = withEnvelope(connection, paramsText);
  const tool = isModern && method === 'tools/call' ? entryNamed(connection.lists.tools, params.name) : undefined;
  const headers = paramHeaders(tool?.value.inputSchema, params.arguments);
  const message = { jsonrpc: '2.0', id, method, params: { ...params, [CALL]: call } } as JSONRPCMessage;
  const stop = features.until(signal);
  const started = performance.now();
  const failure = await new Promise((resolve) => {
    stop.addEventListener('abort', () => resolve(undefined));
    link.send(message, { requestSignal: stop, headers }, () => resolve(undefined)).catch(resolve);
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

export function notifyDirectly(connection: Connection, method: string, paramsText: string): Promise<void> {
  const { _meta: meta } = withEnvelope(connection, paramsText);
  const params = compactJson(withMembers(paramsText, { _meta: jsonAt(paramsText, ['_meta']) ?? JSON.stringify(meta) }));
  return connection.link.wire.sendRaw(jsonObject({ jsonrpc: '"2.0"', method: JSON.stringify(method), params }));
}

/** The bytes of a text in which `\xNN` stands for one byte. Text, where they are valid UTF-8. */
export function unescapeBytes(text: string): WireData {
  const pieces = text.split(/\\x([\da-f]{2})/i);
  return toWireData(Buffer.concat(pieces.map((piece, index) => Buffer.from(piece, index % 2 ? 'hex' : 'utf8'))));
}
