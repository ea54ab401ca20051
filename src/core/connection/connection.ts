import type { CallToolRequest, Client, RequestOptions as SdkRequestOptions, Tool } from '@modelcontextprotocol/client';
import {
  asObject,
  type Catalog,
  type CatalogList,
  LIST_KINDS,
  type ListKind,
  type ServerIdentity,
  entryNamed,
} from '#shared/catalog.ts';
import { formatDuration } from '#shared/format.ts';
import { InputError, messageOf, type Problem } from '#shared/problem.ts';
import type { Progress, Reply } from '#shared/reply.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { WireEnd } from '#core/wire/wire.ts';
import { CALL, type Call } from './call.ts';
import { ClientFeatures, type FeatureOptions } from './client-features/features.ts';
import { type Send, withRounds } from './client-features/rounds.ts';
import { ServerRequests } from './client-features/server-requests.ts';
import { deadline } from './deadline.ts';
import { headerMarkProblem } from './header-marks.ts';
import type { Link } from './link.ts';
import { LISTS, readList } from './lists.ts';
import {
  CANCELLED,
  DEFAULT_TIMEOUT_MS,
  negotiate,
  type NegotiateOptions,
  type Negotiated,
  ownError,
} from './negotiate.ts';
import { withinNestingLimit } from './nesting.ts';
import { parseParams } from './params.ts';
import { replyOf } from './reply.ts';
import { callTool } from './tasks.ts';

export interface ConnectOptions extends Omit<NegotiateOptions, 'onRequest'>, FeatureOptions {
  /** The server went away unasked. The connection is closed by then. */
  onLost?: (problem: Problem) => void;
}

export interface RequestOptions {
  signal?: AbortSignal;
  /** None by default. */
  timeoutMs?: number;
  /** Also asks the server for progress. */
  onProgress?: (progress: Progress) => void;
}

export const DISCONNECTED: Problem = {
  code: 'disconnected',
  message: 'The server was disconnected.',
  fix: 'Connect again.',
};

const failed = (problem: Problem): Reply => ({ outcome: 'failed', text: '', size: 0, latencyMs: 0, problem });

/** A live server. The window, the command and the MCP server all reach servers through this. */
export class Connection {
  readonly spec: ServerSpec;
  readonly identity: ServerIdentity;
  /** The wire and the recorder, for what goes around `Client`. */
  readonly link: Link;
  readonly client: Client;
  readonly features: ClientFeatures;
  /** The lists as last read. */
  readonly lists: Partial<Catalog> = {};
  readonly #listTimeoutMs: number;
  #progressTokens = 0;
  #closing: Promise<WireEnd> | undefined;

  /** `spec` must be resolved. Throws a `SondeError` that explains the failure, and then leaves no process behind. */
  static async open(spec: ServerSpec, options: ConnectOptions = {}): Promise<Connection> {
    const features = new ClientFeatures(spec.options, options);
    const requests = new ServerRequests(features);
    const listening: NegotiateOptions = {
      ...options,
      onRequest: (frame, message, link) => void requests.serve(frame, message, link),
      onNotification(method, params) {
        requests.onNotification(method, params);
        options.onNotification?.(method, params);
      },
    };
    const negotiated = await negotiate(spec, listening, features).catch((error: unknown) => {
      features.close();
      throw error;
    });
    const connection = new Connection(spec, negotiated, features, options);
    requests.isModern = connection.identity.era === 'modern';
    return connection;
  }

  private constructor(
    spec: ServerSpec,
    { link, client }: Negotiated,
    features: ClientFeatures,
    options: ConnectOptions,
  ) {
    this.features = features;
    this.spec = spec;
    this.link = link;
    this.client = client;
    this.#listTimeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const era = client.getProtocolEra() ?? 'legacy';
    const info = client.getServerVersion();
    const handshake = link.handshake.get(era === 'modern' ? 'server/discover' : 'initialize');
    this.identity = {
      name: info?.name ?? '',
      version: info?.version ?? '',
      title: info?.title,
      protocolVersion: client.getNegotiatedProtocolVersion() ?? '',
      era,
      // From the frame, since `Client` drops capabilities that it does not know.
      capabilities: withinNestingLimit(asObject(asObject(handshake?.message?.result).capabilities)).value,
      instructions: client.getInstructions(),
    };
    void link.whenLost.then(async (problem) => {
      if (this.#closing) return;
      const closing = this.close();
      options.onLost?.(problem);
      await closing;
    });
  }

  /**
   * The one request path. `paramsText` is a JSON object, sent with its values spelled as they are.
   * It answers the server's questions and follows a task, so one request may be several exchanges.
   * Whatever the server does, the outcome is in the reply: only params that are no JSON object throw.
   */
  async request(method: string, paramsText?: string, options: RequestOptions = {}): Promise<Reply> {
    const { signal, timeoutMs, onProgress } = options;
    const limit = timeoutMs === undefined ? undefined : deadline(timeoutMs, () => this.link.oauth?.attendedAt);
    const stop = signal && limit ? AbortSignal.any([signal, limit.signal]) : (signal ?? limit?.signal);
    const exchanges: Reply[] = [];
    let started = performance.now();
    const exchange: Send = async (step, text) => {
      const reply = await this.#exchange(step, text, stop, step === method ? onProgress : undefined);
      if (exchanges.length === 0) started = performance.now() - reply.latencyMs;
      // Only the first and the last are of use, however long a task is polled.
      exchanges[Math.min(exchanges.length, 1)] = reply;
      return reply;
    };
    const send = withRounds(exchange, this.features, stop);
    const followsTasks = method === 'tools/call' && this.features.declared.has('tasks');
    let reply: Reply;
    try {
      reply = await (followsTasks
        ? callTool(this, send, paramsText ?? '{}', { signal: stop, onProgress })
        : send(method, paramsText));
    } catch (error) {
      if (error instanceof InputError) throw error;
      const { requestFrameId, responseFrameId } = exchanges.at(-1) ?? {};
      reply = { ...failed(this.#explain(error)), requestFrameId, responseFrameId };
    } finally {
      limit?.clear();
    }
    const ended = { ...reply, latencyMs: performance.now() - started };
    if (reply.outcome !== 'failed' || !stop?.aborted) return ended;
    if (signal?.aborted) return { ...ended, outcome: 'cancelled', problem: CANCELLED };
    return { ...ended, problem: this.#timeoutProblem(method, timeoutMs ?? 0) };
  }

  /** Reads all pages of a list, whether or not the server declares it. */
  async list(kind: ListKind, options: RequestOptions = {}): Promise<CatalogList> {
    const limited = { timeoutMs: this.#listTimeoutMs, ...options };
    return (this.lists[kind] = await readList(kind, (method, params) => this.request(method, params, limited)));
  }

  declares(kind: ListKind): boolean {
    return Boolean(this.identity.capabilities[LISTS[kind].capability]);
  }

  /** Reads the lists that the server declares, side by side. The others are empty. */
  async catalog(options: RequestOptions = {}): Promise<Catalog> {
    const lists = LIST_KINDS.map(async (kind) => [
      kind,
      this.declares(kind) ? await this.list(kind, options) : { entries: [], pages: 0 },
    ]);
    return Object.fromEntries(await Promise.all(lists)) as Catalog;
  }

  /** Resolves once the server and all that it started have gone. `graceMs` is how long it may take to end by itself. */
  close(graceMs?: number): Promise<WireEnd> {
    this.features.close();
    return (this.#closing ??= this.client.close().then(() => this.link.wire.close(graceMs)));
  }

  async #exchange(
    method: string,
    paramsText: string | undefined,
    signal: AbortSignal | undefined,
    onProgress: RequestOptions['onProgress'],
  ): Promise<Reply> {
    const written = parseParams(paramsText);
    const call: Call = { paramsText, onProgress };
    const params: Record<string, unknown> = { ...written, [CALL]: call };
    if (onProgress) {
      call.progressToken = asObject(written._meta).progressToken ?? `sonde-${++this.#progressTokens}`;
      params._meta = { ...asObject(written._meta), progressToken: call.progressToken };
    }
    if (this.features.logLevel && this.identity.era === 'modern')
      params._meta = { 'io.modelcontextprotocol/logLevel': this.features.logLevel, ...asObject(params._meta) };
    const { ANY_RESULT, NO_TIMEOUT } = await import('./client.ts');
    const toolDefinition = method === 'tools/call' ? await this.#headerBearingTool(written.name, signal) : undefined;
    const refusal = toolDefinition && headerMarkProblem(toolDefinition.inputSchema);
    if (refusal) return failed(refusal);
    const sdkOptions: SdkRequestOptions = { signal, timeout: NO_TIMEOUT };
    const started = performance.now();
    let failure: unknown;
    try {
      if (toolDefinition)
        await this.client.callTool(params as CallToolRequest['params'], { ...sdkOptions, toolDefinition });
      else await this.client.request({ method, params }, ANY_RESULT, sdkOptions);
    } catch (error) {
      failure = error;
    }
    this.link.forget(call);
    const measured = { latencyMs: performance.now() - started, requestFrameId: call.request?.id };
    return {
      ...(call.reply ? replyOf(call.reply, this.identity.era) : failed(this.#explain(failure))),
      ...measured,
    };
  }

  /** On modern HTTP some arguments travel in headers too, which only `callTool` adds, from the tool's schema. */
  async #headerBearingTool(name: unknown, signal: AbortSignal | undefined): Promise<Tool | undefined> {
    if (this.link.wire.kind !== 'http' || this.identity.era !== 'modern') return undefined;
    const entry = entryNamed(this.lists.tools ?? (await this.list('tools', { signal })), name);
    return entry?.text.includes('x-mcp-header') ? ({ name, inputSchema: entry.value.inputSchema } as Tool) : undefined;
  }

  #explain(error: unknown): Problem {
    const known = this.link.lostTo ?? (this.#closing ? DISCONNECTED : ownError(error)?.problem);
    return (
      known ?? { code: 'request-failed', message: messageOf(error), fix: 'The traffic shows how far the request got.' }
    );
  }

  #timeoutProblem(method: string, timeoutMs: number): Problem {
    return {
      code: 'timeout',
      message: `The server gave no answer to ${method} in ${formatDuration(timeoutMs)}.`,
      fix: 'Check that it answers every request, with the same id. If it is only slow, allow more time.',
      details: this.link.wire.evidence(),
    };
  }
}

/** Connects for the length of `work`, and always disconnects. */
export async function withConnection<Result>(
  spec: ServerSpec,
  options: ConnectOptions,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const connection = await Connection.open(spec, options);
  try {
    return await work(connection);
  } finally {
    await connection.close();
  }
}
