import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import { compactJson, jsonChildren, jsonObject } from '#shared/json-text.ts';
import type { Progress } from '#shared/reply.ts';
import type { RecordedMessage } from '#core/wire/recorder.ts';

/** One request in flight. A server that asks for more input makes it several exchanges; these fields hold the last. */
export interface Call {
  /** Exactly as the user wrote them. */
  paramsText: string | undefined;
  progressToken?: unknown;
  onProgress?: (progress: Progress) => void;
  request?: Frame;
  reply?: RecordedMessage;
}

/** Carries a `Call` through the SDK's `Client`, which copies params with their symbols and never serialises those. */
export const CALL = Symbol('call');

export function callOf(message: JSONRPCMessage): Call | undefined {
  return 'method' in message && 'id' in message ? (message.params as { [CALL]?: Call } | undefined)?.[CALL] : undefined;
}

/** The user's members as written, followed by those that `Client` added. */
function mergeExact(written: string, merged: JsonObject, isParams: boolean): string {
  const children = jsonChildren(written);
  const kept = children.map(({ key, start, end }) => {
    const value = written.slice(start, end);
    const takesEnvelope = isParams && key === '_meta' && value.startsWith('{');
    return `${JSON.stringify(key)}:${takesEnvelope ? mergeExact(value, asObject(merged._meta), false) : value}`;
  });
  const added = Object.entries(merged)
    .filter(([key, value]) => value !== undefined && !children.some((child) => child.key === key))
    .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  return `{${[...kept, ...added].join(',')}}`;
}

export function serialize(message: JSONRPCMessage, call: Call | undefined): string {
  if (!call || !('method' in message && 'id' in message)) return JSON.stringify(message);
  const params = mergeExact(compactJson(call.paramsText ?? '{}'), asObject(message.params), true);
  return jsonObject({
    jsonrpc: '"2.0"',
    id: JSON.stringify(message.id),
    method: JSON.stringify(message.method),
    params: params === '{}' && call.paramsText === undefined ? undefined : params,
  });
}
