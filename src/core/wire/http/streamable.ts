import { setTimeout as delay } from 'node:timers/promises';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import type { Problem } from '#shared/problem.ts';
import { type Body, readBody } from './bodies.ts';
import { type Channel, type ChannelReply, isEventStream, type StreamPosition } from './channel.ts';
import { mirroredHeaders } from './headers.ts';
import { resumeDelay, Session } from './session.ts';
import { isTooLarge } from '../held-bytes.ts';
import { contentTypeFinding, mediaType, statusProblem, STREAM_ENDED } from './status-problems.ts';
import { type HttpTransport, isRequest, type Outgoing, WrongGuess } from './transport.ts';

const MAX_FAILED_RESUMES = 3;
/** How long a stream may stay open after its answer, in which time a second answer still shows. */
const LINGER_MS = 2000;

/** Streamable HTTP: each message is a POST, answered by one body or by a stream. */
export class StreamableTransport implements HttpTransport {
  readonly kind = 'http';
  readonly #channel: Channel;
  readonly #session: Session;
  /** By the id of the request's frame. An answer may come on any stream. */
  readonly #waiting = new Map<number, () => void>();

  constructor(channel: Channel) {
    this.#channel = channel;
    this.#session = new Session(channel, (message) => this.#post({ message, data: JSON.stringify(message) }, false));
    channel.onAnswer = (frameId) => this.#waiting.get(frameId)?.();
  }

  set protocolVersion(version: string) {
    this.#session.protocolVersion = version;
  }

  async send(outgoing: Outgoing): Promise<void> {
    if (outgoing.message.method !== undefined) await this.#session.renewal;
    await this.#post(outgoing, true);
    this.#session.remember(outgoing.message);
  }

  end(): Promise<void> {
    return this.#session.end();
  }

  async #post(outgoing: Outgoing, mayRenew: boolean): Promise<void> {
    const { message, data, signal } = outgoing;
    const isHandshake = message.method === 'initialize';
    const headers = {
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
      ...(!isHandshake && this.#session.headers()),
      ...mirroredHeaders(message),
      ...Object.fromEntries(Object.entries(outgoing.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value])),
    };
    const reply = await this.#channel.send({ method: 'POST', headers, body: data, signal });
    if (
      reply.failure &&
      mayRenew &&
      isRequest(message) &&
      this.#session.hasExpired(reply, isErrorFor(message, reply.failure.text))
    ) {
      // The server did not run the request, so it is safe to send again.
      this.#channel.record(reply, reply.failure.data, { failed: true });
      await this.#session.renew(reply);
      return this.#post(outgoing, false);
    }
    if (isHandshake && !reply.failure) this.#session.start(reply);
    if (isEventStream(reply)) await this.#readStream(reply, outgoing);
    else this.#takeBody(reply, reply.failure ?? (await readBody(reply)), outgoing);
    if (message.method === 'notifications/initialized') this.#session.listen();
  }

  #takeBody(reply: ChannelReply, body: Body, { message, signal, isGuess }: Outgoing): void {
    signal?.throwIfAborted();
    const { http, sent, failure } = reply;
    const isProtocol = failure ? isErrorFor(message, body.text) : !body.problem && /^\s*[[{]/.test(body.text);
    let isAnswered = false;
    if (isProtocol) {
      this.#waiting.set(sent?.id ?? 0, () => (isAnswered = true));
      this.#channel.receive(body.data, http);
      this.#waiting.delete(sent?.id ?? 0);
    }
    if (isAnswered && !failure && mediaType(http) !== 'application/json') {
      const finding = contentTypeFinding(http);
      this.#channel.host.recorder.note('in', 'event', finding.message, { finding, http, method: sent?.method });
    }
    if (isAnswered) return;
    if (!isRequest(message)) {
      if (failure) this.#channel.reject(reply, body);
      else if (!isProtocol) this.#channel.record(reply, body.data);
    } else if (isGuess && (failure || !isTooLarge(body.problem))) {
      if (!isProtocol) this.#channel.record(reply, body.data);
      throw new WrongGuess(statusProblem(http, body.text), http.status);
    } else
      throw isProtocol ? this.#channel.fail(statusProblem(http, body.text), sent) : this.#channel.reject(reply, body);
  }

  /** Resolves with the answer, which may come before the stream ends. */
  async #readStream(first: ChannelReply, { message, signal = this.#channel.closed }: Outgoing): Promise<void> {
    const { sent } = first;
    const position: StreamPosition = {};
    if (!sent || !isRequest(message)) return void this.#channel.follow(first, position);
    let isAnswered = false;
    const answered = new Promise<undefined>((resolve) =>
      this.#waiting.set(sent.id, () => {
        isAnswered = true;
        resolve(undefined);
      }),
    );
    const canResume = !('mcp-method' in first.http.requestHeaders);
    let problem: Problem | undefined;
    try {
      for (let reply: ChannelReply | undefined = first, failures = 0; failures < MAX_FAILED_RESUMES;) {
        if (reply) {
          const ended = this.#channel.follow(reply, position);
          problem = await Promise.race([ended, answered]);
          if (isAnswered) return closeSoon(reply, ended);
        }
        signal.throwIfAborted();
        if (!canResume || !position.lastEventId || isTooLarge(problem)) break;
        await delay(resumeDelay(position), undefined, { signal });
        if (isAnswered) return;
        const resumed = await this.#session.openStream(position, signal);
        if (resumed === 'refused') break;
        reply = resumed === 'failed' ? undefined : resumed;
        failures = reply ? 0 : failures + 1;
      }
    } finally {
      this.#waiting.delete(sent.id);
    }
    throw this.#channel.fail(isTooLarge(problem) ? problem : { ...STREAM_ENDED, details: problem?.message }, sent);
  }
}

/** Servers also put errors with a made-up id in such bodies. Those answer nothing. */
function isErrorFor(request: JsonObject, text: string): boolean {
  const { id, error } = asObject(tryParseJson(text));
  return isRequest(request) && id === request.id && error !== undefined;
}

function closeSoon({ body }: ChannelReply, ended: Promise<unknown>): void {
  const timer = setTimeout(() => body.destroy(), LINGER_MS).unref();
  void ended.then(() => clearTimeout(timer));
}
