import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Catalog, LIST_KINDS, type ListKind } from '#shared/catalog.ts';
import type { ServerState } from '#shared/contract/servers.ts';
import type { Frame } from '#shared/frame.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { type ConnectOptions, Connection } from '#core/connection/connection.ts';
import { followListChanges, listsChangedBy } from '#core/connection/list-changes.ts';
import { childEnvironment } from '#core/wire/environment.ts';
import { CONNECT_TIMEOUT_MS, loginPath, recordedAs } from './connecting.ts';
import { type ConnectionHooks, loadHooks } from './connection-hooks.ts';
import type { Engine } from './engine.ts';
import { signInsOf } from './sign-ins.ts';

const SILENCE_WARNING_MS = 5000;
/** A server that announces changes without pause is read at this pace. */
const REREAD_MS = 100;

const STILL_SILENT: Problem = {
  code: 'no-answer-yet',
  message: 'The server has given no answer to the handshake yet.',
  fix: 'A first download can take a while. Otherwise check in Traffic what it prints, and that this command or URL serves MCP.',
};

let listVersions = 0;

/** What of an entry takes a restart to change. Roots do not. */
const startingPart = (entry: ServerSpec): unknown =>
  JSON.parse(JSON.stringify({ ...entry, origin: null, options: { ...entry.options, roots: undefined } }));

/** One server's connection in the window, and its state through connects, restarts and crashes. */
export class LiveServer {
  state: ServerState = { status: 'idle', lists: {} };
  connection: Connection | undefined;
  /** The lists as last read. They outlast the connection. */
  lists: Partial<Catalog> = {};
  readonly #engine: Engine;
  readonly #id: string;
  readonly #values: Record<string, string> = Object.create(null);
  readonly #staleLists = new Set<ListKind>();
  #isRereading = false;
  #hooks: ConnectionHooks[] = [];
  #startedFrom: unknown;
  #attempt = new AbortController();
  /** Connects and disconnects run one after the other, so that a restart never overlaps the old process. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine, id: string) {
    this.#engine = engine;
    this.#id = id;
  }

  /** Resolves when the lists are read or the attempt has failed; `state` says which. */
  connect(values: Record<string, string> = {}): Promise<void> {
    Object.assign(this.#values, values);
    this.#stop();
    const { signal } = (this.#attempt = new AbortController());
    this.#update({
      status: 'connecting',
      problem: undefined,
      warning: undefined,
      missing: undefined,
      outdated: undefined,
    });
    const opened = this.#queue.then(() => this.#open(signal));
    return (this.#queue = opened.catch((error: unknown) => {
      if (!signal.aborted) this.#fail(problemOf(error));
    }));
  }

  async disconnect(): Promise<void> {
    this.#stop();
    this.#update({ status: 'idle', problem: undefined, warning: undefined, missing: undefined, outdated: undefined });
    await this.#queue;
  }

  /** The spec as Connect would start it, and the values that are still missing. */
  async resolve(): Promise<{ entry: ServerSpec; spec: ServerSpec; missing: NonNullable<ServerState['missing']> }> {
    const { workspace, redactor } = this.#engine;
    const [server, hooks] = await Promise.all([workspace.server(this.#id), this.#engine.part(loadHooks), loginPath]);
    this.#hooks = hooks;
    let expanded = server.spec;
    for (const hook of hooks) expanded = (await hook.expandSpec?.(expanded)) ?? expanded;
    const { spec, missing } = await workspace.resolve({ ...server, spec: expanded }, { values: this.#values });
    redactor.addServer(spec, `${spec.name}/`);
    return { entry: server.spec, spec, missing };
  }

  noteEntry(entry: ServerSpec): void {
    const outdated = (this.connection && !isDeepStrictEqual(startingPart(entry), this.#startedFrom)) || undefined;
    if (outdated !== this.state.outdated) this.#update({ outdated });
    const { connection } = this;
    if (connection) this.#tellHooks((hook) => hook.onEntry?.(this.#id, connection, entry));
  }

  async reread(kind: ListKind): Promise<void> {
    const connection = this.#engine.servers.connection(this.#id);
    await this.#read(connection, kind);
    if (this.connection === connection) this.#tellHooks((hook) => hook.onCatalog?.(this.#id, connection, kind));
  }

  async #open(signal: AbortSignal): Promise<void> {
    const { entry, spec, missing } = await this.resolve();
    if (signal.aborted) return;
    if (missing.length > 0) return this.#update({ status: 'idle', missing });
    this.#startedFrom = startingPart(entry);
    const launch = { cwd: spec.cwd ?? '', env: this.#engine.redactor.redactValue(childEnvironment(spec)) };
    this.#update({ launch: spec.transport === 'stdio' ? launch : undefined });

    const options = await this.#connectOptions(spec, signal);
    const { progress } = this.#engine.part(signInsOf);
    const earlierSignIn = progress.get(this.#id);
    const silence = setTimeout(() => {
      // A server that has asked for sign-in is not silent.
      if (progress.get(this.#id) === earlierSignIn) this.#update({ warning: this.state.warning ?? STILL_SILENT });
    }, SILENCE_WARNING_MS);
    const connection = await Connection.open(spec, options).finally(() => clearTimeout(silence));
    if (signal.aborted) return void (await connection.close());
    this.connection = connection;
    this.lists = {};
    const warning = this.state.warning === STILL_SILENT ? undefined : this.state.warning;
    this.#update({
      status: 'connected',
      identity: connection.identity,
      transport: connection.link.wire.kind,
      lists: {},
      warning,
    });
    this.#tellHooks((hook) => hook.onConnected?.(this.#id, connection));
    followListChanges(connection);
    await Promise.all(LIST_KINDS.map((kind) => this.#read(connection, kind)));
    if (this.connection === connection) this.#tellHooks((hook) => hook.onCatalog?.(this.#id, connection));
  }

  async #connectOptions(spec: ServerSpec, signal: AbortSignal): Promise<ConnectOptions> {
    const added = await Promise.all(
      this.#hooks.map(async (hook) => (await hook.connectOptions?.(this.#id, spec)) ?? {}),
    );
    const { onWire, onFrame } = recordedAs(this.#engine, { id: this.#id, name: spec.name });
    return {
      ...Object.assign({}, ...added),
      signal,
      timeoutMs: spec.options?.timeoutMs ?? CONNECT_TIMEOUT_MS,
      onWire,
      onFrame: (frame) => {
        onFrame(frame);
        this.#noteFinding(frame);
        for (const hook of this.#hooks) hook.onFrame?.(this.#id, frame);
      },
      onNotification: (method, params) => {
        for (const kind of listsChangedBy(method)) void this.#markStale(kind);
        for (const hook of this.#hooks) hook.onNotification?.(this.#id, method, params);
      },
      onLost: (problem) => {
        this.#stop();
        this.#fail(problem);
      },
    };
  }

  async #read(connection: Connection, kind: ListKind): Promise<void> {
    const list = connection.declares(kind)
      ? await connection.list(kind)
      : (connection.lists[kind] = { entries: [], pages: 0 });
    if (this.connection !== connection) return;
    this.lists[kind] = list;
    const problem = 'problem' in list ? this.#engine.redactor.redactValue(list.problem) : undefined;
    this.#update({
      lists: { ...this.state.lists, [kind]: { count: list.entries.length, version: ++listVersions, problem } },
    });
  }

  async #markStale(kind: ListKind): Promise<void> {
    this.#staleLists.add(kind);
    if (this.#isRereading) return;
    this.#isRereading = true;
    // A set's iterator also visits what is added while it runs.
    for (const stale of this.#staleLists) {
      await delay(REREAD_MS);
      await this.#queue;
      this.#staleLists.delete(stale);
      if (this.connection) await this.reread(stale);
    }
    this.#isRereading = false;
  }

  #noteFinding({ finding, direction, text }: Frame): void {
    const { warning, status } = this.state;
    const isLive = status === 'connecting' || status === 'connected';
    if (!finding || direction !== 'in' || !isLive || (warning && warning !== STILL_SILENT)) return;
    this.#update({
      warning: { ...finding, details: this.#engine.redactor.redact(text.slice(0, 20_000)).slice(0, 300) },
    });
  }

  #stop(): void {
    const { connection } = this;
    this.#attempt.abort();
    if (!connection) return;
    this.connection = undefined;
    this.#queue = Promise.allSettled([this.#queue, connection.close()]);
    this.#tellHooks((hook) => hook.onDisconnected?.(this.#id));
  }

  #fail(problem: Problem): void {
    this.#update({
      status: 'failed',
      problem: this.#engine.redactor.redactValue(problem),
      warning: undefined,
      outdated: undefined,
    });
  }

  #tellHooks(tell: (hook: ConnectionHooks) => unknown): void {
    for (const hook of this.#hooks)
      Promise.resolve(hook)
        .then(tell)
        .catch((error: unknown) => this.#engine.report(error));
  }

  #update(changes: Partial<ServerState>): void {
    this.state = { ...this.state, ...changes };
    this.#engine.emit('servers.state', { id: this.#id, state: this.state });
  }
}
