import { type RequestResult, runSourceId } from '#shared/collections/model.ts';
import type { Consent } from '#shared/contract/collections.ts';
import { InputError } from '#shared/problem.ts';
import { consentToken, describeRun } from '#core/collections/consent.ts';
import { setUpRun } from '#core/collections/run-setup.ts';
import { runCollection } from '#core/collections/runner.ts';
import { Connection } from '#core/connection/connection.ts';
import { CONNECT_TIMEOUT_MS, loginPath, recordedAs, storedSignIn } from '../connecting.ts';
import type { Engine } from '../engine.ts';
import { shelf } from './shelf.ts';

const REPORT_EVERY_MS = 50;

/** Runs collections for the window. Each run starts its own servers, as the command does, so that both agree. */
export class Runs {
  readonly #engine: Engine;
  readonly #running = new Map<string, { stop: AbortController; done: Promise<unknown> }>();
  /** Kept between runs, so that one request can be run alone after those that it depends on. */
  readonly #captured = new Map<string, Map<string, string>>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.onShutDown(() => Promise.all([...this.#running.keys()].map((path) => this.stop(path))));
  }

  async stop(path: string): Promise<void> {
    this.#running.get(path)?.stop.abort();
    await this.#running.get(path)?.done;
  }

  async run({
    path,
    revision,
    only,
    consent,
  }: {
    path: string;
    revision: string;
    only?: number[];
    consent?: string;
  }): Promise<Consent | null> {
    const { secrets: store, redactor } = this.#engine;
    const collections = this.#engine.part(shelf);
    await this.stop(path);
    const file = collections.file(path);
    if (file.revision !== revision)
      throw new InputError({
        code: 'changed-outside',
        message: 'The collection has just changed.',
        fix: 'Look at it, then run it again.',
      });
    const setup = await setUpRun(file, { store, redactor });
    const token = consentToken(file.collection);
    if (consent === token) collections.library.add(path, token);
    if (collections.library.consentOf(path) !== token)
      return { ...redactor.redactValue(await describeRun(file.collection, setup)), token };

    const stop = new AbortController();
    const key = JSON.stringify([path, setup.environment]);
    const captured = (only && this.#captured.get(key)) || new Map<string, string>();
    this.#captured.set(key, captured);
    const waiting: RequestResult[] = [];
    const report = (): void =>
      void (waiting.length > 0 && this.#engine.emit('collections.results', { path, results: waiting.splice(0) }));
    const timer = setInterval(report, REPORT_EVERY_MS);
    const done = runCollection(file.collection, {
      scope: setup.scope,
      redactor,
      only,
      captured,
      signal: stop.signal,
      onResult: (result) => waiting.push(result),
      connect: async (name) => {
        const source = { id: runSourceId(path, name), name: `${name} (${file.collection.name})` };
        const [spec] = await Promise.all([setup.server(name), loginPath]);
        return Connection.open(spec, {
          signal: stop.signal,
          timeoutMs: spec.options?.timeoutMs ?? CONNECT_TIMEOUT_MS,
          auth: storedSignIn(this.#engine),
          ...recordedAs(this.#engine, source),
        });
      },
    });
    this.#running.set(path, { stop, done });
    try {
      await done;
      return null;
    } finally {
      clearInterval(timer);
      report();
      this.#running.delete(path);
    }
  }
}
