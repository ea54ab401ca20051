import { setTimeout as delay } from 'node:timers/promises';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import { readBody } from './bodies.ts';
import { type Channel, type ChannelReply, isEventStream, type StreamPosition } from './channel.ts';
import { isTooLarge } from '../held-bytes.ts';

const SESSION_HEADER = 'mcp-session-id';
const DEFAULT_RETRY_MS = 1000;
const MAX_FAILED_LISTENS = 5;

/** The server's `retry`, kept above a busy loop and within what a timer takes. */
export function resumeDelay({ retryMs = DEFAULT_RETRY_MS }: StreamPosition): number {
  return Math.min(Math.max(retryMs, 50), 2 ** 31 - 1);
}

/** The state that Streamable HTTP has before revision 2026-07-28: a session id, and a stream for the server's own messages. */
export class Session {
  protocolVersion: string | undefined;
  /** Pending while an expired session is being replaced. It never rejects. */
  renewal: Promise<unknown> | undefined;
  readonly #channel: Channel;
  readonly #post: (message: JsonObject) => Promise<void>;
  /** What a new session must be told to stand where this one stood. */
  readonly #setup = new Map<string, JsonObject>();
  #id: string | undefined;
  #replacing: { id: string; done: Promise<void> } | undefined;
  #listener: AbortController | undefined;
  #lostStream = false;
  #replays = 0;

  constructor(channel: Channel, post: (message: JsonObject) => Promise<void>) {
    this.#channel = channel;
    this.#post = post;
    channel.closed.addEventListener('abort', () => this.#listener?.abort());
  }

  headers(): Record<string, string> {
    return {
      ...(this.#id && { [SESSION_HEADER]: this.#id }),
      ...(this.protocolVersion && { 'mcp-protocol-version': this.protocolVersion }),
    };
  }

  start({ http }: ChannelReply): void {
    this.#id = http.responseHeaders[SESSION_HEADER];
  }

  /** Takes note of a message that the server has accepted. */
  remember(message: JsonObject): void {
    const { method, params } = message;
    const subscription = `subscription ${String(asObject(params).uri)}`;
    if (method === 'initialize' || method === 'notifications/initialized' || method === 'logging/setLevel')
      this.#setup.set(method, message);
    else if (method === 'resources/subscribe') this.#setup.set(subscription, message);
    else if (method === 'resources/unsubscribe') this.#setup.delete(subscription);
    if (this.#lostStream) this.listen();
  }

  /** The specification says 404, but many servers say 400 and name the session. An error for the request itself is no sign. */
  hasExpired({ http, failure }: ChannelReply, isAnswer: boolean): boolean {
    const namesSession = /session/i.test(failure?.text ?? '');
    const isGone = http.status === 404 ? namesSession || !isAnswer : http.status === 400 && namesSession && !isAnswer;
    return isGone && SESSION_HEADER in http.requestHeaders;
  }

  /** Replaces the session that `expired` was sent in. Requests that fail together share one new session. */
  renew(expired: ChannelReply): Promise<void> {
    const id = expired.http.requestHeaders[SESSION_HEADER] ?? '';
    if (this.#replacing?.id === id) return this.#replacing.done;
    if (id !== this.#id) return Promise.resolve();
    const done = this.#replay().finally(() => (this.#replacing = undefined));
    this.#replacing = { id, done };
    this.renewal = done.catch(() => undefined);
    return done;
  }

  /** Opens the stream on which the server sends messages of its own, and keeps it open. */
  listen(): void {
    this.#lostStream = false;
    this.#listener?.abort();
    this.#listener = new AbortController();
    if (!this.#channel.closed.aborted) this.#keepListening(this.#listener.signal).catch(() => undefined);
  }

  /** A GET, which resumes a stream if `position` has an event id. Only a `failed` one is worth another try. */
  async openStream({ lastEventId }: StreamPosition, signal: AbortSignal): Promise<ChannelReply | 'refused' | 'failed'> {
    const headers = {
      accept: 'text/event-stream',
      ...this.headers(),
      ...(lastEventId && { 'last-event-id': lastEventId }),
    };
    const reply = await this.#channel
      .send({ method: 'GET', headers, signal, isBackground: true })
      .catch(() => undefined);
    signal.throwIfAborted();
    if (!reply) return 'failed';
    const isStream = isEventStream(reply);
    this.#channel.record(reply, isStream ? '' : (reply.failure ?? (await readBody(reply))).data);
    if (isStream) return reply;
    // A token that has run out is replaced by the next request.
    this.#lostStream ||= reply.http.status === 401 && 'authorization' in reply.http.requestHeaders;
    // 409 is a server that has yet to notice that the last stream has gone.
    return reply.http.status >= 500 || reply.http.status === 409 ? 'failed' : 'refused';
  }

  async end(): Promise<void> {
    this.#listener?.abort();
    if (!this.#id) return;
    const reply = await this.#channel.send({ method: 'DELETE', headers: this.headers(), isBackground: true });
    this.#channel.record(reply, (reply.failure ?? (await readBody(reply))).data);
  }

  async #replay(): Promise<void> {
    this.#channel.host.recorder.note('local', 'event', 'The session has expired, so Sonde starts a new one');
    for (const message of this.#setup.values())
      await this.#post(message.id === undefined ? message : { ...message, id: `sonde-renew-${++this.#replays}` });
  }

  async #keepListening(signal: AbortSignal): Promise<void> {
    const position: StreamPosition = {};
    for (let failures = 0; failures < MAX_FAILED_LISTENS;) {
      const opened = performance.now();
      const reply = await this.openStream(position, signal);
      if (reply === 'refused') return;
      const problem = reply === 'failed' ? undefined : await this.#channel.follow(reply, position);
      if (isTooLarge(problem)) throw this.#channel.fail(problem);
      // A stream that ends at once, and names no time to come back, is not one to poll for ever.
      const wasUseful =
        reply !== 'failed' && (position.retryMs !== undefined || performance.now() - opened > DEFAULT_RETRY_MS);
      failures = wasUseful ? 0 : failures + 1;
      await delay(resumeDelay(position) * (failures || 1), undefined, { signal });
    }
    this.#lostStream = true;
    const text = "The server's own stream keeps failing. Sonde opens it again after the next request";
    this.#channel.host.recorder.note('local', 'event', text);
  }
}
