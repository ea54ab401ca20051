import { asObject, asString } from '#shared/catalog.ts';
import type { CallRecord, CallRequest } from '#shared/contract/calls.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import type { Progress, Reply } from '#shared/reply.ts';
import { requestDirectly } from '#core/connection/direct.ts';
import { loadHooks } from './connection-hooks.ts';
import type { Engine } from './engine.ts';
import { CallStore, type StoredCall } from './store/call-store.ts';

/** Replies stay in memory, unredacted, up to these limits. The newest always does. */
const LIVE_CHARACTERS = 128_000_000;
const LIVE_CALLS = 200;
/** Storing waits, so that the window gets the result first. */
const STORE_AFTER_MS = 500;
const PROGRESS_EVERY_MS = 50;

/** The requests that the user makes: runs them, and keeps them as history. */
export class Calls {
  readonly #engine: Engine;
  readonly #store: CallStore;
  readonly #running = new Map<string, AbortController>();
  readonly #live = new Map<string, StoredCall>();
  readonly #unstored: StoredCall[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#store = new CallStore(engine.database);
  }

  async withVariables(params: string, method: string): Promise<string> {
    let expanded = params;
    for (const hook of await this.#engine.part(loadHooks))
      expanded = (await hook.expandParams?.(expanded, method)) ?? expanded;
    return expanded;
  }

  /** Params as they go on the wire: with variables filled in, and references to secrets resolved. */
  async expand(params: string, method: string): Promise<string> {
    const { text, missing } = this.#engine.redactor.reveal(await this.withVariables(params, method), 'json');
    if (missing.length === 0) return text;
    throw new InputError({
      code: 'secret-needed',
      message: `Sonde does not store secrets in calls, so it no longer knows ${missing.join(', ')}.`,
      fix: 'Type the value in place of ${secret:…}, and run it again.',
    });
  }

  async run(request: CallRequest): Promise<CallRecord> {
    const { id, serverId, method, params, direct } = request;
    const connection = this.#engine.servers.connection(serverId);
    const cancel = new AbortController();
    this.#running.set(id, cancel);
    try {
      const options = { signal: cancel.signal, onProgress: this.#progressReporter(id) };
      const expanded = await this.expand(params, method);
      const reply = await (direct
        ? requestDirectly(connection, method, expanded, cancel.signal)
        : connection.request(method, expanded, options));
      return this.record(request, connection.spec.name, reply);
    } finally {
      this.#running.delete(id);
    }
  }

  cancel(id: string): void {
    this.#running.get(id)?.abort('Cancelled by the user');
  }

  /** Adds a finished request to the history. */
  record({ id, serverId, method, params }: CallRequest, serverName: string, reply: Reply): CallRecord {
    const { outcome, latencyMs, size, requestFrameId, responseFrameId, problem } = reply;
    const { name, uri } = asObject(tryParseJson(params));
    const subject = asString(name ?? uri) ?? method;
    const time = Date.now() - latencyMs;
    const call = {
      id,
      serverId,
      serverName,
      method,
      subject,
      time,
      outcome,
      latencyMs,
      size,
      requestFrameId,
      responseFrameId,
      problem,
    };
    this.#keepLive({ call, params, reply: reply.text });
    if (this.#unstored.push({ call, params, reply: reply.text }) === 1) setTimeout(() => this.flush(), STORE_AFTER_MS);
    this.#engine.emit('calls.finished', call);
    return call;
  }

  get(id: string): StoredCall | undefined {
    return this.#live.get(id) ?? this.history().get(id);
  }

  /** The stored history, with nothing left waiting to be written. */
  history(): CallStore {
    this.flush();
    return this.#store;
  }

  clear(): void {
    this.history().clear();
    this.#live.clear();
    this.#engine.emit('calls.cleared');
  }

  flush(): void {
    const { redactor, traffic } = this.#engine;
    const waiting = this.#unstored.splice(0);
    if (waiting.length === 0) return;
    this.#store.add(
      waiting.map(({ call, params, reply }) => ({
        params: redactor.redact(params),
        reply: redactor.redact(reply),
        call: redactor.redactValue(call),
      })),
    );
    traffic.trim();
  }

  #keepLive(stored: StoredCall): void {
    this.#live.set(stored.call.id, stored);
    let characters = [...this.#live.values()].reduce((sum, { reply }) => sum + reply.length, 0);
    for (const [id, { reply }] of this.#live) {
      if (id === stored.call.id || (characters <= LIVE_CHARACTERS && this.#live.size <= LIVE_CALLS)) break;
      this.#live.delete(id);
      characters -= reply.length;
    }
  }

  #progressReporter(id: string): (progress: Progress) => void {
    let latest: Progress | undefined;
    return (progress) => {
      const isScheduled = latest !== undefined;
      latest = progress;
      if (isScheduled) return;
      setTimeout(() => {
        if (latest && this.#running.has(id)) this.#engine.emit('calls.progress', { id, progress: latest });
        latest = undefined;
      }, PROGRESS_EVERY_MS);
    };
  }
}
