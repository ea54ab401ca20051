import { setTimeout as delay } from 'node:timers/promises';
import type { JSONRPCMessage, TransportSendOptions } from '@modelcontextprotocol/client';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { REVISIONS, type ServerSpec } from '#shared/server.ts';
import type { WireData } from '../line-splitter.ts';
import type { Wire, WireEnd, WireHost } from '../wire.ts';
import { Channel } from './channel.ts';
import { SseTransport } from './sse.ts';
import { StreamableTransport } from './streamable.ts';
import { type HttpTransport, isRequest, type Outgoing, WrongGuess } from './transport.ts';

/** The statuses by which a server of one HTTP transport turns the other away. */
const OTHER_TRANSPORT = new Set([400, 404, 405]);
const GOODBYE_MS = 1000;

/** A server at a URL. It starts with the transport that the spec names, and tries the other if that is turned away. */
export class HttpWire implements Wire {
  readonly channel: Channel;
  readonly #spec: ServerSpec;
  /** The requests in flight, by id, so that one that is cancelled is neither resumed nor sent after a sign-in. */
  readonly #inFlight = new Map<unknown, AbortController>();
  #transport: HttpTransport;
  #sseAttempt: Promise<WrongGuess | undefined> | undefined;
  #isSettled = false;
  #closing: Promise<WireEnd> | undefined;

  /** Nothing is sent before the first message, so the handshake's time limit and Cancel cover all of it. */
  constructor(spec: ServerSpec, host: WireHost) {
    this.#spec = spec;
    this.channel = new Channel(spec, host);
    this.#transport = new StreamableTransport(this.channel);
  }

  get kind(): 'http' | 'sse' {
    return this.#transport.kind;
  }

  async send(message: JSONRPCMessage, data: string, options: TransportSendOptions = {}): Promise<void> {
    const { id, method, params } = message as JsonObject;
    if (method === 'notifications/cancelled') this.#inFlight.get(asObject(params).requestId)?.abort();
    if (!isRequest(message)) return this.#transport.send({ message, data });
    const { requestSignal, headers } = options;
    const controller = new AbortController();
    requestSignal?.addEventListener('abort', () => controller.abort());
    this.#inFlight.set(id, controller);
    const outgoing = { message, data, headers, signal: controller.signal };
    await (this.#isSettled ? this.#transport.send(outgoing) : this.#sendFirst(outgoing))
      .catch((error: unknown) => {
        if (!controller.signal.aborted) throw error;
      })
      .finally(() => this.#inFlight.delete(id));
  }

  /** Does not wait for an answer, as on stdio. A failure shows in the traffic. */
  async sendRaw(data: WireData): Promise<void> {
    const message = asObject(typeof data === 'string' ? tryParseJson(data) : undefined);
    this.#transport.send({ message, data }).catch(() => undefined);
  }

  setProtocolVersion(version: string): void {
    this.#isSettled = true;
    this.#transport.protocolVersion = version;
  }

  setPaused(paused: boolean): void {
    this.channel.setPaused(paused);
  }

  evidence(): undefined {
    return undefined;
  }

  close(): Promise<WireEnd> {
    return (this.#closing ??= this.#close());
  }

  async #close(): Promise<WireEnd> {
    for (const request of this.#inFlight.values()) request.abort();
    await Promise.race([this.#transport.end?.().catch(() => undefined), delay(GOODBYE_MS, undefined, { ref: false })]);
    this.channel.close();
    return {};
  }

  /** Sends a step of the handshake, and finds the transport on the way. */
  async #sendFirst(outgoing: Outgoing): Promise<void> {
    const { id, method } = outgoing.message;
    if (this.#spec.options?.revision === REVISIONS[0]) return this.#transport.send(outgoing);
    const sseRefusal = this.#spec.transport === 'sse' ? await this.#trySse() : undefined;
    const isProbe = method === 'server/discover';
    try {
      // HTTP+SSE is older than the probe, and some of its servers fail on a method that they do not know.
      if (isProbe && this.kind === 'sse') this.channel.host.declined(id as string);
      else await this.#transport.send({ ...outgoing, isGuess: true });
    } catch (error) {
      if (!(error instanceof WrongGuess)) throw error;
      if (isProbe) return this.channel.host.declined(id as string);
      const refusal = sseRefusal ?? (OTHER_TRANSPORT.has(error.status) ? await this.#trySse() : undefined);
      if (this.kind === 'sse') return this.#transport.send(outgoing);
      // A refusal in JSON-RPC came from an MCP server, and says more than a stream that named no endpoint.
      const streamSaysMore = refusal?.problem.code === 'no-endpoint' && !error.problem.details?.includes('"jsonrpc"');
      throw this.channel.fail((streamSaysMore ? refusal : error).problem);
    }
  }

  /** Changes to HTTP+SSE, or returns why not. It is tried once. */
  #trySse(): Promise<WrongGuess | undefined> {
    return (this.#sseAttempt ??= SseTransport.open(this.channel).then(
      (transport) => void (this.#transport = transport),
      (error: unknown) => (error instanceof WrongGuess ? error : Promise.reject(error)),
    ));
  }
}
