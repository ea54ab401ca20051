import { asObject, asString, isObject } from '#shared/catalog.ts';
import { canonicalKey, jsonMatches } from '#shared/collections/json-match.ts';
import {
  compactJson,
  jsonAt,
  jsonEntries,
  jsonObject,
  jsonValues,
  replaceJsonAt,
  tryParseJson,
} from '#shared/json-text.ts';
import { INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, PARSE_ERROR } from '#shared/rpc-errors.ts';
import { REVISIONS } from '#shared/server.ts';
import { shortened } from '#shared/text.ts';
import type { Exchange } from './exchanges.ts';

/** The replies to one request, in the order that they were given. */
interface Recording {
  method: string;
  params: string;
  replies: string[];
  served: number;
}

/** Their parameters describe the client, and any client may connect. */
const HANDSHAKES = ['initialize', 'server/discover'];
/** They carry no information, and clients send them as a matter of course. */
const ALWAYS_ANSWERED = ['ping', 'logging/setLevel'];
const MAX_LISTED = 3;

/** What tells one request from another: not `_meta`, and not whether empty arguments are sent or left out. */
function essentialParams(method: string, paramsText: string): string {
  if (HANDSHAKES.includes(method)) return '{}';
  const members = jsonEntries(paramsText);
  return jsonObject(
    Object.fromEntries(members.filter(([key, value]) => key !== '_meta' && !/^(\{\s*\}|null)$/.test(value))),
  );
}

const reply = (id: string, member: 'result' | 'error', body: string): string =>
  jsonObject({ jsonrpc: '"2.0"', id, [member]: body });
const refusal = (id: string, code: number, message: string): string =>
  reply(id, 'error', JSON.stringify({ code, message }));

/** The messages of one line: itself, or those of a batch. */
function messagesOf(line: string): string[] {
  return line.trimStart().startsWith('[') ? jsonValues(line) : [line];
}

/** Answers a client from recorded exchanges. It speaks raw JSON-RPC, so that each reply is the recorded one to the byte. */
export class Mock {
  readonly #recordings = new Map<string, Recording>();
  /** Those whose parameters hold a reference to a secret, which matches any value. */
  readonly #withWildcards: Recording[] = [];
  readonly #onMiss: (message: string) => void;

  constructor(onMiss: (message: string) => void) {
    this.#onMiss = onMiss;
  }

  add({ method, paramsText, replyText }: Exchange): void {
    const params = essentialParams(method, paramsText);
    const key = `${method} ${canonicalKey(params)}`;
    const known = this.#recordings.get(key);
    if (known) return void known.replies.push(replyText);
    const recording = { method, params, replies: [replyText], served: 0 };
    this.#recordings.set(key, recording);
    if (params.includes('${secret:')) this.#withWildcards.push(recording);
  }

  /** The line to send back, if this one calls for any. */
  answer(line: string): string | undefined {
    const parsed = tryParseJson(line);
    if (parsed === undefined) return line.trim() ? refusal('null', PARSE_ERROR, 'That line is not JSON.') : undefined;
    const replies = messagesOf(line).flatMap(
      (message, index) => this.#answerOne(message, Array.isArray(parsed) ? parsed[index] : parsed) ?? [],
    );
    return Array.isArray(parsed) && replies.length > 0 ? `[${replies.join()}]` : replies[0];
  }

  #answerOne(message: string, parsed: unknown): string | undefined {
    if (!isObject(parsed)) return refusal('null', INVALID_REQUEST, 'That is not a JSON-RPC message.');
    const [id, method] = [jsonAt(message, ['id']), asString(parsed.method)];
    if (id === undefined || method === undefined) return undefined;
    const params = essentialParams(method, jsonAt(message, ['params']) ?? '{}');
    const recorded = this.#next(method, params);
    if (method === 'initialize') {
      const result = recorded && jsonAt(recorded, ['result']);
      const handshake = this.#legacyHandshake(result, asString(asObject(parsed.params).protocolVersion) ?? '');
      if (handshake) return reply(id, 'result', handshake);
    }
    // A reply recorded over HTTP may span lines.
    if (recorded) return replaceJsonAt(/[\r\n]/.test(recorded) ? compactJson(recorded) : recorded, ['id'], id);
    return ALWAYS_ANSWERED.includes(method) ? reply(id, 'result', '{}') : this.#miss(id, method, params);
  }

  /** A request made more than once gets its replies in turn, and then the last one again. */
  #next(method: string, params: string): string | undefined {
    const recording =
      this.#recordings.get(`${method} ${canonicalKey(params)}`) ??
      this.#withWildcards.find((each) => each.method === method && jsonMatches(each.params, params));
    return recording?.replies[Math.min(recording.served++, recording.replies.length - 1)];
  }

  /** A client older than the capture, or a capture cut off before its handshake, must still get connected. */
  #legacyHandshake(recorded: string | undefined, asked: string): string | undefined {
    const version = asString(asObject(tryParseJson(recorded ?? '')).protocolVersion);
    if (recorded && version)
      return asked && asked < version ? replaceJsonAt(recorded, ['protocolVersion'], JSON.stringify(asked)) : undefined;
    const discovery = asObject(asObject(tryParseJson(this.#next('server/discover', '{}') ?? '')).result);
    const offered = [...this.#recordings.values()].map(
      ({ method }) => /^(tools|resources|prompts)\//.exec(method)?.[1],
    );
    return JSON.stringify({
      protocolVersion: REVISIONS.slice(1).find((each) => each === asked) ?? REVISIONS[1],
      capabilities: discovery.capabilities ?? Object.fromEntries(offered.filter(Boolean).map((name) => [name, {}])),
      serverInfo: asObject(discovery._meta)['io.modelcontextprotocol/serverInfo'] ?? {
        name: 'sonde-mock',
        version: '1',
      },
      instructions: discovery.instructions,
    });
  }

  #miss(id: string, method: string, params: string): string {
    const others = [...this.#recordings.values()].filter((each) => each.method === method);
    const namesakes = others.filter((each) => jsonAt(each.params, ['name']) === jsonAt(params, ['name']));
    const listed = (namesakes.length > 0 ? namesakes : others)
      .slice(0, MAX_LISTED)
      .map((each) => shortened(each.params, 200));
    const hint = listed.length > 0 ? `It has, for example: ${listed.join(', ')}` : `It has no ${method} at all.`;
    const message = `No recording of ${method} ${shortened(params, 200)} in this capture. ${hint}`;
    // A client probes with server/discover and then falls back, so that miss is no news.
    if (method !== 'server/discover') this.#onMiss(message);
    return refusal(id, others.length > 0 ? INVALID_PARAMS : METHOD_NOT_FOUND, message);
  }
}
