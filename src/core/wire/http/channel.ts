import { setMaxListeners } from 'node:events';
import { unescape } from 'node:querystring';
import type { Readable } from 'node:stream';
import type { Frame, HttpExchange } from '#shared/frame.ts';
import { InputError, type Problem, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { WireData } from '../line-splitter.ts';
import type { WireHost } from '../wire.ts';
import { type Body, readBody, readEvents, type StreamEvent } from './bodies.ts';
import { HttpClient, type HttpReply } from './http-client.ts';
import { mediaType, statusProblem, UNFINISHED_EVENT } from './status-problems.ts';

/** A 401 or a 403. */
export interface Refusal {
  http: Required<HttpExchange>;
  body: string;
  requestBody?: string;
  /** Nobody is waiting for this request, so it must not open a browser. */
  isBackground: boolean;
}

/** Follows one request through its attempts. */
export interface Recovery {
  /** Tells whether to send it again. Throws when a sign-in fails. */
  refused(refusal: Refusal): Promise<boolean>;
  passed(http: HttpExchange): void;
}

/** Supplies access tokens. */
export interface Authorizer {
  token(): Promise<string | undefined>;
  recovery(): Recovery;
}

export interface ChannelRequest {
  method: string;
  /** The server's own by default. */
  url?: URL;
  headers: Record<string, string>;
  body?: WireData;
  signal?: AbortSignal;
  isBackground?: boolean;
}

export interface ChannelReply extends HttpReply {
  /** The frame of the request's body. */
  sent?: Frame;
  /** The body, when the status is not 2xx. */
  failure?: Body;
  isRecorded?: boolean;
}

/** Where an event stream has got to, for resuming it. */
export interface StreamPosition {
  lastEventId?: string;
  retryMs?: number;
}

const MAX_REDIRECTS = 5;
const MAX_ERROR_BODY_BYTES = 1_000_000;

export const isEventStream = ({ http, failure }: ChannelReply): boolean =>
  !failure && mediaType(http) === 'text/event-stream';

function serverUrlOf({ url }: ServerSpec): URL {
  const parsed = URL.parse(url?.trim() ?? '');
  if (parsed && /^https?:$/.test(parsed.protocol)) return parsed;
  const fix = 'Give an http or https URL, such as https://example.com/mcp.';
  throw new InputError({ code: 'bad-url', message: "The server's URL is not an http or https URL.", fix });
}

/** Only within the origin, so that neither credentials nor arguments reach a host that the user did not name. */
function followable({ method, url, status, responseHeaders }: Required<HttpExchange>): URL | undefined {
  const keepsMethod = status === 307 || status === 308 || (method === 'GET' && status >= 301 && status <= 303);
  const target = keepsMethod && responseHeaders.location ? URL.parse(responseHeaders.location, url) : null;
  return target?.origin === new URL(url).origin ? target : undefined;
}

/** What both HTTP transports share: one server's headers, sign-in, redirects, recording and back-pressure. */
export class Channel {
  readonly url: URL;
  readonly host: WireHost;
  readonly client: HttpClient;
  authorizer: Authorizer | undefined;
  /** Hears of each frame from the server that answers a request, with the id of the request's frame. */
  onAnswer: ((requestFrameId: number) => void) | undefined;
  readonly #headers: Record<string, string>;
  readonly #streams = new Set<Readable>();
  readonly #closer = new AbortController();
  #isPaused = false;

  constructor(spec: ServerSpec, host: WireHost) {
    this.url = serverUrlOf(spec);
    this.host = host;
    this.client = new HttpClient(this.url, spec.options?.remote);
    const { username, password } = this.url;
    const basic = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
    this.#headers = {
      ...((username || password) && { authorization: `Basic ${basic}` }),
      ...Object.fromEntries(
        Object.entries(spec.headers).map(([name, value]) => [name.trim().toLowerCase(), value.trim()]),
      ),
    };
    Object.assign(this.url, { username: '', password: '', hash: '' });
    setMaxListeners(0, this.closed);
  }

  get closed(): AbortSignal {
    return this.#closer.signal;
  }

  get hasOwnCredentials(): boolean {
    return Boolean(this.#headers.authorization);
  }

  /** Sends a request, again after a redirect or a sign-in. Every attempt is recorded. */
  async send({
    url = this.url,
    signal = this.closed,
    isBackground = false,
    ...request
  }: ChannelRequest): Promise<ChannelReply> {
    const recovery = this.authorizer?.recovery();
    for (let redirects = 0; ;) {
      const token = await this.authorizer?.token();
      const headers = { ...this.#headers, ...request.headers, ...(token && { authorization: `Bearer ${token}` }) };
      let sent: Frame | undefined;
      const onSend = (http: HttpExchange): void => {
        if (request.body !== undefined) sent = this.host.sent(request.body, { http });
      };
      const reply: ChannelReply = await this.client
        .send({ ...request, url, headers, signal, onSend })
        .catch((error) => {
          if (error instanceof SondeError && !signal.aborted) this.fail(error.problem, sent);
          throw error;
        });
      reply.sent = sent;
      const { http } = reply;
      const isRefused = http.status === 401 || http.status === 403;
      if (!isRefused) recovery?.passed(http);
      if (http.status < 300) return reply;
      reply.failure = await readBody(reply, MAX_ERROR_BODY_BYTES);
      const target = redirects++ < MAX_REDIRECTS ? followable(http) : undefined;
      if (!target && !isRefused) return reply;
      this.record(reply, reply.failure.data, { failed: !target });
      const refusal = { http, body: reply.failure.text, requestBody: sent?.text, isBackground };
      if (target) url = target;
      else if (await recovery?.refused(refusal)) continue;
      else if (isBackground) return reply;
      else throw this.fail(statusProblem(http, refusal.body));
    }
  }

  /** Records an HTTP reply that is not a JSON-RPC message, once. */
  record(reply: ChannelReply, data: WireData, fields: Partial<Frame> = {}): void {
    const { http, sent, isRecorded } = reply;
    if (isRecorded) return;
    reply.isRecorded = true;
    this.host.recorder.note('in', 'http', data, {
      http,
      method: sent?.method ?? http.method,
      subject: sent ? sent.subject : new URL(http.url).pathname,
      status: `HTTP ${http.status}`,
      latencyMs: http.waitMs,
      pairId: sent?.id,
      ...fields,
    });
  }

  /** Records a reply that holds no answer, and returns the error to throw for it. */
  reject(reply: ChannelReply, { data, text, problem }: Body): SondeError {
    const finding = (!reply.failure && problem) || statusProblem(reply.http, text);
    this.record(reply, data, { finding, failed: true });
    return new SondeError(finding);
  }

  /** Records a failure that has no frame of its own, and returns the error to throw for it. */
  fail(finding: Problem, sent?: Frame): SondeError {
    const about = { method: sent?.method, pairId: sent?.id, status: 'failed' };
    this.host.recorder.note('local', 'event', finding.message, { finding, failed: true, ...about });
    return new SondeError(finding);
  }

  receive(data: WireData, http: HttpExchange): void {
    for (const { frame } of this.host.received(data, { http }))
      if (frame.pairId !== undefined) this.onAnswer?.(frame.pairId);
  }

  /** Hands on a stream's messages until it ends. Resolves with the reason if it broke off. */
  async follow(
    reply: ChannelReply,
    position: StreamPosition,
    onEvent?: (event: StreamEvent) => void,
  ): Promise<Problem | undefined> {
    const { http, body } = reply;
    const note = (data: WireData, fields: Partial<Frame>): void => {
      if (data.length > 0 && !this.closed.aborted) this.host.recorder.note('in', 'http', data, { http, ...fields });
    };
    const ended = readEvents(reply, {
      onEvent: (event) => {
        position.lastEventId = event.id ?? position.lastEventId;
        if ((event.event ?? 'message') !== 'message')
          note(event.data, { method: 'event', subject: event.event?.slice(0, 100) });
        else if (event.data.length > 0) this.receive(event.data, http);
        onEvent?.(event);
      },
      onRetry: (delayMs) => void (position.retryMs = delayMs),
      onUnfinished: (data) => note(data, { finding: UNFINISHED_EVENT, failed: true }),
    });
    this.#streams.add(body);
    if (this.#isPaused) body.pause();
    return ended.finally(() => this.#streams.delete(body));
  }

  setPaused(paused: boolean): void {
    this.#isPaused = paused;
    for (const stream of this.#streams) stream[paused ? 'pause' : 'resume']();
  }

  close(): void {
    this.#closer.abort();
    this.client.close();
  }
}
