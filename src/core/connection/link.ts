import type { JSONRPCMessage, Transport, TransportSendOptions } from '@modelcontextprotocol/client';
import { asObject, asString, type JsonObject } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import type { Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { WireData } from '#core/wire/line-splitter.ts';
import { type FrameContext, type RecordedMessage, Recorder } from '#core/wire/recorder.ts';
import type { Wire, WireHost } from '#core/wire/wire.ts';
import type { AuthHooks } from './auth/hooks.ts';
import type { OAuth } from './auth/oauth.ts';
import { type Call, callOf, serialize } from './call.ts';

export interface LinkEvents {
  onFrame?: (frame: Frame) => void;
  /** Each wire as it opens, for a consumer that may have to pause it. */
  onWire?: (wire: Wire) => void;
  /** Every notification from the server, logs included. */
  onNotification?: (method: string, params: JsonObject) => void;
  /** Every request from the server. */
  onRequest?: (frame: Frame, message: JsonObject, link: Link) => void;
  /** Without it, no stored token is used and no browser is opened. */
  auth?: AuthHooks;
}

interface Exchange {
  id: string | number;
  method: string;
  /** Absent for `Client`'s own requests, such as the handshake. */
  call?: Call;
  /** For a request that goes around `Client`. */
  onReply?: () => void;
}

/** Ends `Client`'s wait for a reply that the caller takes from the recorder instead. */
const TAKEN = { code: -32000, message: 'Handled by Sonde' };
const HANDSHAKE_METHODS = new Set(['server/discover', 'initialize']);

/**
 * Joins one wire to the SDK's `Client`. Everything is recorded first; `Client` then gets only what it needs, since it
 * would round numbers, drop broken replies and spend time on logs.
 */
export class Link implements WireHost {
  readonly recorder: Recorder;
  /** Settles when the server goes away unasked. */
  readonly whenLost: Promise<Problem>;
  lostTo: Problem | undefined;
  /** The last reply to each step of the handshake. */
  readonly handshake = new Map<string, RecordedMessage>();
  /** The first few stdout lines that were not JSON-RPC. */
  readonly noise: Frame[] = [];
  isNegotiated = false;
  /** For a server at a URL that has no Authorization header of its own. */
  oauth: OAuth | undefined;
  #wire!: Wire;
  #transport: Transport | undefined;
  #probeMeta: unknown;
  #reportLost!: (problem: Problem) => void;
  readonly #events: LinkEvents;
  readonly #exchanges = new Map<string, Exchange>();
  readonly #followed = new Map<unknown, Call>();

  static async open(spec: ServerSpec, events: LinkEvents): Promise<Link> {
    const link = new Link(events);
    if (spec.transport === 'stdio')
      link.#wire = await (await import('#core/wire/stdio-wire.ts')).StdioWire.open(spec, link);
    else ({ wire: link.#wire, oauth: link.oauth } = (await import('./remote.ts')).openRemote(spec, link, events.auth));
    events.onWire?.(link.#wire);
    return link;
  }

  private constructor(events: LinkEvents) {
    this.#events = events;
    this.recorder = new Recorder((frame) => {
      if (frame.kind === 'noise' && frame.direction === 'in' && this.noise.length < 10) this.noise.push(frame);
      events.onFrame?.(frame);
    });
    this.whenLost = new Promise((resolve) => (this.#reportLost = resolve));
  }

  get wire(): Wire {
    return this.#wire;
  }

  get isProbeSilent(): boolean {
    return this.#wire.kind === 'stdio' && this.#probeMeta !== undefined && !this.handshake.has('server/discover');
  }

  /** Closing it only detaches `Client`, so that a failed handshake can be tried again on the same process. */
  newTransport(): Transport {
    const transport: Transport = {
      start: async () => void (this.lostTo && Promise.resolve().then(() => transport.close())),
      send: (message, options) => this.send(message, options),
      close: async () => {
        if (this.#transport !== transport) return;
        this.#transport = undefined;
        transport.onclose?.();
      },
      setProtocolVersion: (version) => this.#wire.setProtocolVersion?.(version),
      hasPerRequestStream: this.#wire.kind !== 'stdio',
    };
    // `Client` tells stdio by these two names, and only there takes silence as a sign of an older server.
    if (this.#wire.kind === 'stdio') Object.assign(transport, { pid: null, stderr: null });
    return (this.#transport = transport);
  }

  /** Ends whatever `Client` is waiting for. */
  async detach(): Promise<void> {
    await this.#transport?.close();
  }

  /** Stops following a call that has ended, by a reply or otherwise. */
  forget(call: Call): void {
    if (this.#followed.get(call.progressToken) === call) this.#followed.delete(call.progressToken);
    const key = call.request?.rpcId ?? '';
    if (this.#exchanges.get(key)?.call === call) this.#exchanges.delete(key);
  }

  sent(data: WireData, context?: FrameContext): Frame | undefined {
    const frame = this.recorder.record('out', data, context)[0]?.frame;
    const call = frame?.kind === 'request' ? this.#exchanges.get(frame.rpcId ?? '')?.call : undefined;
    if (call) call.request = frame;
    return frame;
  }

  received(data: WireData, context?: FrameContext): RecordedMessage[] {
    const messages = this.recorder.record('in', data, context);
    for (const recorded of messages) {
      const { frame, message } = recorded;
      if (frame.pairId !== undefined) this.#onReply(recorded);
      else if (message && frame.kind === 'notification') this.#onNotification(frame.method ?? '', message);
      else if (message && frame.kind === 'request') this.#events.onRequest?.(frame, message, this);
    }
    return messages;
  }

  declined(id: string | number): void {
    if (this.#take(JSON.stringify(id))) this.#deliver({ jsonrpc: '2.0', id, error: TAKEN });
  }

  phase(): 'handshake' | 'request' | 'idle' {
    if (!this.isNegotiated) return 'handshake';
    return [...this.#exchanges.values()].some(({ call }) => call) ? 'request' : 'idle';
  }

  lost(problem: Problem): void {
    this.lostTo ??= problem;
    this.#reportLost(problem);
    void this.#transport?.close();
  }

  send(message: JSONRPCMessage, options?: TransportSendOptions, onReply?: () => void): Promise<void> {
    const call = callOf(message);
    if ('method' in message && 'id' in message) {
      this.#exchanges.set(JSON.stringify(message.id), { id: message.id, method: message.method, call, onReply });
      if (call?.onProgress) this.#followed.set(call.progressToken, call);
      if (call) call.reply = undefined;
      if (message.method === 'server/discover') this.#probeMeta = message.params?._meta;
      else if (message.method === 'initialize' && !call) return this.#sendInitialize(message, options);
    }
    return this.#wire.send(message, serialize(message, call), options);
  }

  /**
   * A silent probe means an old server or a slow start. With the probe's envelope on `initialize`, an old server
   * carries on as usual, and a slow modern one does not lock itself into the old era.
   */
  #sendInitialize(request: JSONRPCMessage & { params?: object }, options?: TransportSendOptions): Promise<void> {
    const message = this.isProbeSilent
      ? { ...request, params: { ...request.params, _meta: asObject(this.#probeMeta) } }
      : request;
    return this.#wire.send(message as JSONRPCMessage, JSON.stringify(message), options);
  }

  #take(key: string): Exchange | undefined {
    const exchange = this.#exchanges.get(key);
    this.#exchanges.delete(key);
    return exchange;
  }

  #onReply(recorded: RecordedMessage): void {
    const { frame, message } = recorded;
    const rpcId = frame.rpcId ?? '';
    const exchange = this.#take(rpcId) ?? this.#take(rpcId.replaceAll('"', ''));
    if (!exchange) return;
    const { id, method, call, onReply } = exchange;
    if (call) call.reply = recorded;
    else if (HANDSHAKE_METHODS.has(method)) this.handshake.set(method, recorded);
    if (onReply) return onReply();
    const { result, error } = asObject(message);
    // Rebuilt, so that a slip in the envelope, which the frame's finding reports, does not leave `Client` waiting.
    if (!call && asObject(result) === result) this.#deliver({ jsonrpc: '2.0', id, result });
    else this.#deliver({ jsonrpc: '2.0', id, error: !call && !frame.finding ? error : TAKEN });
  }

  #onNotification(method: string, message: JsonObject): void {
    const params = asObject(message.params);
    this.#events.onNotification?.(method, params);
    if (method === 'notifications/progress') {
      const { progress, total } = params;
      this.#followed.get(params.progressToken)?.onProgress?.({
        progress: typeof progress === 'number' ? progress : 0,
        total: typeof total === 'number' ? total : undefined,
        message: asString(params.message),
      });
    } else if (method !== 'notifications/message') this.#deliver(message);
  }

  #deliver(message: JsonObject): void {
    this.#transport?.onmessage?.(message as JSONRPCMessage);
  }
}
