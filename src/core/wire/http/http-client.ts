import http from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import type { SecureContext } from 'node:tls';
import type { HttpExchange } from '#shared/frame.ts';
import { SondeError } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { VERSION } from '#core/version.ts';
import type { WireData } from '../line-splitter.ts';
import { networkProblem, proxyRefusal } from './network-problems.ts';
import { proxyFor } from './proxy.ts';

export interface HttpRequest {
  method: string;
  url: URL;
  /** With lower-case names. */
  headers: Record<string, string>;
  body?: WireData;
  signal?: AbortSignal;
  /** Called just before the request leaves, with its headers complete. */
  onSend?: (http: HttpExchange) => void;
}

export interface HttpReply {
  http: Required<HttpExchange>;
  body: Readable;
}

interface Route {
  agent: http.Agent;
  proxy?: URL;
  secureContext?: SecureContext;
  request: typeof http.request;
}

/** Idle sockets go just before the five seconds after which many servers drop theirs. A busy one has no limit. */
const POOL = { keepAlive: true, timeout: 4000 };
const DECODERS = new Map<string, 'createUnzip' | 'createBrotliDecompress'>([
  ['gzip', 'createUnzip'],
  ['deflate', 'createUnzip'],
  ['br', 'createBrotliDecompress'],
]);

function decoded(response: http.IncomingMessage): Readable {
  const decoder = DECODERS.get(response.headers['content-encoding'] ?? '');
  return decoder ? pipeline(response, process.getBuiltinModule('node:zlib')[decoder](), () => undefined) : response;
}

/** `headers` drops repeats, and `headersDistinct` throws on a header named `constructor`. */
function headersOf({ rawHeaders }: http.IncomingMessage): Record<string, string> {
  const headers = new Map<string, string>();
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const [name, value] = [rawHeaders[at]?.toLowerCase() ?? '', rawHeaders[at + 1] ?? ''];
    headers.set(name, headers.has(name) ? `${headers.get(name)}, ${value}` : value);
  }
  return Object.fromEntries(headers);
}

/**
 * Single HTTP requests, through one server's proxy and certificates. It is built on `node:http`, since `fetch` adds
 * headers that it does not report, has time limits of its own, and takes longer to load than a call takes.
 */
export class HttpClient {
  readonly #origin: string;
  readonly #settings: RemoteSettings;
  readonly #routes = new Map<string, Promise<Route>>();
  #isClosed = false;

  /** Only `serverUrl`'s origin is shown the client certificate. */
  constructor(serverUrl: URL, settings: RemoteSettings = {}) {
    this.#origin = serverUrl.origin;
    this.#settings = settings;
  }

  /** Resolves with the reply's headers, whatever its status. Follows no redirect. */
  async send({ method, url, headers, body, signal, onSend }: HttpRequest): Promise<HttpReply> {
    if (!this.#routes.has(url.origin)) this.#routes.set(url.origin, this.#route(url));
    const { request, proxy, ...via } = await (this.#routes.get(url.origin) as Promise<Route>);
    signal?.throwIfAborted();
    if (this.#isClosed) throw new Error('The connection is closed.');
    const requestHeaders: Record<string, string> = { host: url.host, 'user-agent': `sonde/${VERSION}`, ...headers };
    if (body !== undefined) requestHeaders['content-length'] = String(Buffer.byteLength(body));
    const sent = { method, url: url.href, requestHeaders };
    try {
      const outgoing = request(url, { ...via, method, headers: requestHeaders });
      const started = performance.now();
      const response = await new Promise<http.IncomingMessage>((resolve, reject) => {
        const abort = (): void => void outgoing.destroy(signal?.reason as Error);
        signal?.addEventListener('abort', abort);
        outgoing.on('close', () => signal?.removeEventListener('abort', abort));
        outgoing.on('response', resolve).on('error', reject);
        outgoing.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
          if (proxy && statusCode !== 200) reject(new SondeError(proxyRefusal(proxy, url, statusCode)));
        });
        onSend?.(sent);
        // As bytes: with a string, Node would write the headers in the body's encoding.
        outgoing.end(typeof body === 'string' ? Buffer.from(body) : body);
      });
      const status = response.statusCode ?? 0;
      if (proxy && status === 407) throw new SondeError(proxyRefusal(proxy, url, status));
      return {
        http: { ...sent, status, responseHeaders: headersOf(response), waitMs: performance.now() - started },
        body: decoded(response),
      };
    } catch (cause) {
      if (signal?.aborted || cause instanceof SondeError) throw cause;
      throw new SondeError(networkProblem(cause, url, proxy), { cause });
    }
  }

  /** Ends every request and socket. */
  close(): void {
    this.#isClosed = true;
    for (const route of this.#routes.values()) route.then(({ agent }) => agent.destroy()).catch(() => undefined);
  }

  async #route(url: URL): Promise<Route> {
    const proxy = proxyFor(url, this.#settings.proxy);
    const { caFile } = this.#settings;
    const isTls = url.protocol === 'https:';
    const trust = isTls || proxy?.protocol === 'https:' ? await import('./trust.ts') : undefined;
    const secureContext = isTls
      ? trust?.secureContextFor(url.origin === this.#origin ? this.#settings : { caFile })
      : undefined;
    const { request, Agent } = isTls ? await import('node:https') : http;
    if (!proxy) return { request, secureContext, agent: new Agent(POOL) };
    const toProxy = {
      ...POOL,
      ...(proxy.protocol === 'https:' && { secureContext: trust?.secureContextFor({ caFile }) }),
    };
    const agent = isTls
      ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, toProxy)
      : new (await import('http-proxy-agent')).HttpProxyAgent(proxy, toProxy);
    return { request, secureContext, agent, proxy };
  }
}
