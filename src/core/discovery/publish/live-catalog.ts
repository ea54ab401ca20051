import type { Connection, ConnectOptions } from '#core/connection/connection.ts';
import { ADVERTISED_KINDS } from '#shared/discovery/site.ts';
import { type Problem, problemOf, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { coalesced, openFollowed } from '../follow.ts';
import type { Item, PublishedCatalog } from './api.d.ts';

/** For servers that change without saying so, and to get back one that was lost. */
const POLL_MS = 30_000;

/** The server's own URL, unless a part of it could be a key. */
export function publishableEndpoint(url: string | null): string | undefined {
  if (!url) return undefined;
  const { origin, pathname } = new URL(url);
  return /^(?:\/(?:[a-z-]{0,16}|v\d+))*$/.test(pathname) ? origin + pathname : undefined;
}

/** Keeps the catalog of a running server up to date. */
export class LiveCatalog {
  readonly #spec: ServerSpec;
  readonly #options: ConnectOptions;
  readonly #onProblem: (problem: Problem) => void;
  readonly #reread = coalesced(() => this.#read());
  #connection: Connection | undefined;
  #catalog: PublishedCatalog | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(spec: ServerSpec, options: ConnectOptions, onProblem: (problem: Problem) => void) {
    this.#spec = spec;
    this.#options = options;
    this.#onProblem = onProblem;
  }

  /** Throws when the server cannot be reached at all. */
  async start(): Promise<void> {
    await this.#reread();
    this.#timer = setInterval(() => this.#refresh(), POLL_MS);
  }

  current(): PublishedCatalog {
    if (this.#catalog) return this.#catalog;
    const fix = 'Callers get HTTP 503 until it is back.';
    throw new SondeError({ code: 'not-connected', message: `${this.#spec.name} is not connected.`, fix });
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#connection?.close();
  }

  #refresh(): void {
    this.#reread().catch((error: unknown) => this.#options.signal?.aborted || this.#onProblem(problemOf(error)));
  }

  async #read(): Promise<void> {
    const onLost = (problem: Problem): void => {
      [this.#connection, this.#catalog] = [undefined, undefined];
      this.#onProblem({ ...problem, fix: `Sonde connects again within ${POLL_MS / 1000} s.` });
    };
    const connection = (this.#connection ??= await openFollowed(this.#spec, { ...this.#options, onLost }, () =>
      this.#refresh(),
    ));
    const { name, version, protocolVersion } = connection.identity;
    const { kind: wire } = connection.link.wire;
    const catalog: PublishedCatalog = {
      name,
      version,
      protocolVersion,
      transport: wire === 'http' ? 'streamable-http' : wire,
    };
    for (const kind of ADVERTISED_KINDS.filter((each) => connection.declares(each))) {
      const { entries, problem } = await connection.list(kind, { signal: this.#options.signal });
      if (problem && problem.code !== 'cancelled') this.#onProblem(problem);
      // A list that failed says nothing new, so the last one stands.
      catalog[kind] = (problem && this.#catalog?.[kind]) || entries.map(({ value }) => value as unknown as Item);
    }
    if (this.#connection === connection) this.#catalog = catalog;
  }
}
