import pLimit from 'p-limit';
import { Connection, type ConnectOptions } from '#core/connection/connection.ts';
import { LISTS } from '#core/connection/lists.ts';
import { CANCELLED, DEFAULT_TIMEOUT_MS } from '#core/connection/negotiate.ts';
import { type Catalog, LIST_KINDS, type ServerIdentity } from '#shared/catalog.ts';
import { advertisementsIn, type SiteReport } from '#shared/discovery/site.ts';
import { formatDuration } from '#shared/format.ts';
import { InputError, type Problem, problemOf, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';

/** Starting a server is mostly waiting, so this is far above the number of cores. */
const MAX_PARALLEL = 32;
/** A server that was only asked for its lists has nothing to save. */
const GRACE_MS = 200;

export interface DiscoveryError extends Problem {
  type: 'connection' | 'timeout' | 'refused' | 'config' | 'list' | 'malformed';
  details: string;
}

/** What one server offers. Without `identity`, it could not be reached. */
export interface Discovery {
  serverName: string;
  identity?: ServerIdentity;
  catalog: Partial<Catalog>;
  advertised?: SiteReport;
  errors: DiscoveryError[];
  warnings: string[];
  discoveredAt: string;
  discoveryDuration: number;
}

/** Gives the spec to start, just before it is started. What it throws becomes that server's error. */
export type Prepare = (spec: ServerSpec, warn: (warning: string) => void) => ServerSpec | Promise<ServerSpec>;

export interface DiscoverOptions extends Pick<ConnectOptions, 'auth'> {
  prepare: Prepare;
  parallel?: boolean;
  /** For each server, from its start to its last list. */
  timeoutMs?: number;
  includeResources?: boolean;
  signal?: AbortSignal;
  onProgress?: (done: number, total: number, latest: Discovery) => void;
}

function errorOf({ code, message, details = '', fix }: Problem, otherwise: DiscoveryError['type']): DiscoveryError {
  return { type: code === 'timeout' || code === 'refused' ? code : otherwise, message, details, fix, code };
}

/** The faults in lists that have been read. */
export function catalogErrors(catalog: Partial<Catalog>): DiscoveryError[] {
  return LIST_KINDS.flatMap((kind) => {
    const { entries = [], problem } = catalog[kind] ?? {};
    const { method, noun } = LISTS[kind];
    const malformed = entries.flatMap(({ key, problem: fault }) =>
      fault
        ? [
            {
              code: 'malformed',
              message: `The ${noun} ${key} is malformed. ${fault}`,
              fix: 'Correct it in the server.',
            },
          ]
        : [],
    );
    const failed = problem && {
      ...problem,
      message: problem.message.includes(method) ? problem.message : `${method} failed. ${problem.message}`,
    };
    return [...(failed ? [errorOf(failed, 'list')] : []), ...malformed.map((each) => errorOf(each, 'malformed'))];
  });
}

/** A site's address or one of its documents, as opposed to a path that is meant as the endpoint. */
const isSiteUrl = (url: string): boolean => /^\/$|\/\.well-known\/|\/server-card$/.test(new URL(url).pathname);

/** Connects. Where a URL turns out to be a site and not an endpoint, its documents lead on. */
async function reach(
  spec: ServerSpec,
  found: Discovery,
  options: DiscoverOptions,
  timeLeft: () => number,
): Promise<Connection> {
  const { signal, prepare, auth } = options;
  try {
    return await Connection.open(spec, { signal, auth, timeoutMs: timeLeft() });
  } catch (error) {
    const { url, headers } = spec;
    if (!url || !URL.canParse(url) || ['timeout', 'cancelled'].includes(problemOf(error).code)) throw error;
    const { readSite } = await import('./site/read.ts');
    const report = await readSite(url, {
      headers,
      signal,
      otherOrigins: true,
      remote: spec.options?.remote,
      timeoutMs: Math.min(5000, timeLeft() / 3),
    });
    if (report.documents.length > 0) found.advertised = report;
    const endpoint = advertisementsIn(report).flatMap(({ endpoints }) => endpoints)[0];
    if (!endpoint || !isSiteUrl(url) || endpoint.url === new URL(url).href) throw error;
    const sameOrigin = new URL(endpoint.url).origin === new URL(url).origin;
    const withheld =
      sameOrigin || Object.keys(headers).length === 0
        ? ''
        : ' It is on another origin, so the headers were not sent to it.';
    found.warnings.push(`The site advertises the endpoint ${endpoint.url}.${withheld}`);
    const next = await prepare(
      { ...spec, ...endpoint, ...(!sameOrigin && { headers: {}, options: undefined }) },
      () => {},
    );
    return Connection.open(next, { signal, auth, timeoutMs: timeLeft() });
  }
}

async function readLists(
  connection: Connection,
  options: DiscoverOptions,
  timeLeftMs: number,
): Promise<Partial<Catalog>> {
  const { signal, includeResources = true, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const deadline = AbortSignal.timeout(timeLeftMs);
  const kinds = LIST_KINDS.filter(
    (kind) => connection.declares(kind) && (includeResources || !kind.startsWith('resource')),
  );
  const lists = kinds.map(async (kind) => {
    const list = await connection.list(kind, {
      signal: AbortSignal.any(signal ? [signal, deadline] : [deadline]),
      timeoutMs: undefined,
    });
    if (list.problem?.code !== 'cancelled' || !deadline.aborted) return [kind, list];
    const message = `${LISTS[kind].method} did not finish in ${formatDuration(timeoutMs)}.`;
    return [
      kind,
      { ...list, problem: { code: 'timeout', message, fix: 'If the server is only slow, allow more time.' } },
    ];
  });
  return Object.fromEntries(await Promise.all(lists)) as Partial<Catalog>;
}

async function discoverOne(spec: ServerSpec, options: DiscoverOptions): Promise<Discovery> {
  const started = Date.now();
  const discoveredAt = new Date(started).toISOString();
  const found: Discovery = {
    serverName: spec.name,
    catalog: {},
    errors: [],
    warnings: [],
    discoveredAt,
    discoveryDuration: 0,
  };
  let connection: Connection | undefined;
  try {
    const ready = await options.prepare(spec, (warning) => found.warnings.push(warning));
    const deadline = Date.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    const timeLeft = (): number => Math.max(1, deadline - Date.now());
    connection = await reach(ready, found, options, timeLeft);
    found.identity = connection.identity;
    found.catalog = await readLists(connection, options, timeLeft());
    found.errors = catalogErrors(found.catalog);
  } catch (error) {
    found.errors.push(errorOf(problemOf(error), error instanceof InputError ? 'config' : 'connection'));
  }
  found.discoveryDuration = Date.now() - started;
  await connection?.close(GRACE_MS);
  return found;
}

/** One result for each server, in order, whatever the others do. Every process has gone when it settles. */
export async function discoverServers(specs: ServerSpec[], options: DiscoverOptions): Promise<Discovery[]> {
  const { signal, onProgress, parallel = true } = options;
  let done = 0;
  const results = await pLimit(parallel ? MAX_PARALLEL : 1).map(specs, async (spec) => {
    if (signal?.aborted) return [];
    const found = await discoverOne(spec, options);
    if (!signal?.aborted) onProgress?.(++done, specs.length, found);
    return [found];
  });
  if (signal?.aborted) throw new SondeError(CANCELLED);
  return results.flat();
}
