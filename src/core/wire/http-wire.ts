import {
  type JSONRPCMessage,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client';
import { createParser } from 'eventsource-parser';
import { asObject } from '#shared/catalog.ts';
import type { HttpExchange } from '#shared/frame.ts';
import { messageOf, type Problem, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { toWireData, type WireData } from './line-splitter.ts';
import type { Wire, WireEnd, WireHost } from './wire.ts';

const STREAM_ENDED: Problem = {
  code: 'stream-ended',
  message: 'The reply ended without an answer to the request.',
  fix: "Check the server's logs, and any proxy's timeout.",
};

/** Streamable HTTP. The SDK's transport does the HTTP; replies are taken from `fetch`, before it can reject them. */
export class HttpWire implements Wire {
  readonly kind = 'http';
  readonly #url: string;
  readonly #host: WireHost;
  readonly #transport: StreamableHTTPClientTransport;
  /** The exact text to send, by the text that the SDK makes of the same message. */
  readonly #exactBodies = new Map<string, WireData>();

  static async open(spec: ServerSpec, host: WireHost): Promise<HttpWire> {
    const wire = new HttpWire(spec, host);
    await wire.#transport.start();
    return wire;
  }

  private constructor({ url, headers }: ServerSpec, host: WireHost) {
    this.#url = url ?? '';
    this.#host = host;
    this.#transport = new StreamableHTTPClientTransport(new URL(this.#url), {
      requestInit: { headers },
      fetch: (target, init) => this.#fetch(target, init),
    });
  }

  async send(message: JSONRPCMessage, data: WireData, options?: TransportSendOptions): Promise<void> {
    const key = JSON.stringify(message);
    const id = 'method' in message && 'id' in message ? message.id : undefined;
    const onRequestStreamEnd = (): void => {
      if (id !== undefined) this.#host.unanswered(id, STREAM_ENDED);
      options?.onRequestStreamEnd?.();
    };
    this.#exactBodies.set(key, data);
    await this.#transport
      .send(message, { ...options, onRequestStreamEnd })
      .finally(() => this.#exactBodies.delete(key));
  }

  sendRaw(data: WireData): Promise<void> {
    return this.send({ jsonrpc: '2.0', id: crypto.randomUUID(), method: 'raw' }, data);
  }

  setProtocolVersion(version: string): void {
    this.#transport.setProtocolVersion(version);
  }

  setPaused(): void {}

  evidence(): undefined {
    return undefined;
  }

  async close(): Promise<WireEnd> {
    const timer = setTimeout(() => void this.#transport.close(), 1000);
    await this.#transport.terminateSession().catch(() => undefined);
    clearTimeout(timer);
    await this.#transport.close();
    return {};
  }

  async #fetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const body = typeof init.body === 'string' ? this.#exactBodies.get(init.body) : undefined;
    const request = {
      method: init.method ?? 'GET',
      url: String(url),
      requestHeaders: Object.fromEntries(new Headers(init.headers)),
    };
    if (body !== undefined) this.#host.sent(body, { http: request });
    const response = await fetch(url, { ...init, body: (body as string | undefined) ?? init.body }).catch(
      (cause: Error) => {
        throw asObject(cause.cause).code === undefined
          ? cause
          : new SondeError(this.#unreachable(cause.cause), { cause });
      },
    );
    const http: HttpExchange = {
      ...request,
      status: response.status,
      responseHeaders: Object.fromEntries(response.headers),
    };
    if (response.body && response.headers.get('content-type')?.startsWith('text/event-stream')) {
      const decoder = new TextDecoder();
      const parser = createParser({ onEvent: ({ data }) => data && this.#host.received(data, { http }) });
      const tap = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, controller) {
          parser.feed(decoder.decode(chunk, { stream: true }));
          controller.enqueue(chunk);
        },
      });
      return new Response(response.body.pipeThrough(tap), response);
    }
    const bytes = Buffer.from(await response.arrayBuffer());
    if (response.ok && bytes.length > 0) this.#host.received(toWireData(bytes), { http });
    else if (!response.ok)
      this.#host.recorder.note('in', 'http', toWireData(bytes), { http, status: `HTTP ${response.status}` });
    return new Response(bytes.length > 0 ? bytes : null, response);
  }

  #unreachable(cause: unknown): Problem {
    const { host } = new URL(this.#url);
    return asObject(cause).code === 'ECONNREFUSED'
      ? {
          code: 'connection-refused',
          message: `Nothing is listening at ${host}: the connection was refused.`,
          fix: 'Start the server, or check the port in its URL.',
        }
      : {
          code: 'unreachable',
          message: `${host} could not be reached: ${messageOf(cause)}`,
          fix: 'Check the URL and your network.',
        };
  }
}
