import type { BirpcReturn } from 'birpc';
import type { Events } from '#shared/contract/index.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { SecretStore } from '#core/secrets/store.ts';
import { Workspace } from '#core/workspace/workspace.ts';
import type { EngineThread, Host } from '../thread-contract.ts';
import { Calls } from './calls.ts';
import { Inbox } from './inbox.ts';
import { Preferences } from './preferences.ts';
import { Servers } from './servers.ts';
import { Database } from './store/database.ts';
import { TrafficStore } from './store/traffic-store.ts';

const KEYCHAIN_SHUT: Problem = {
  code: 'keychain-shut',
  message: 'Sonde cannot open its saved secrets and sign-ins, because the OS keychain is locked, missing or was reset.',
  fix: 'They are still stored. Unlock the keychain and start Sonde again, or enter them anew.',
};

/** The parts that every service shares. */
export class Engine {
  readonly host: BirpcReturn<Host, EngineThread>;
  readonly redactor = new Redactor({ remember: true, spareWords: true });
  readonly inbox = new Inbox(() => this.emit('app.pending'));
  /** Resolved once the window has drawn its servers. Work that the first view does not need waits for it. */
  readonly drawn = Promise.withResolvers<void>();
  readonly preferences: Preferences;
  readonly secrets: SecretStore;
  readonly workspace: Workspace;
  readonly database: Database;
  readonly traffic: TrafficStore;
  readonly servers: Servers;
  readonly calls: Calls;
  readonly #parts = new Map<unknown, unknown>();
  readonly #onShutDown: (() => unknown)[] = [];

  constructor(host: BirpcReturn<Host, EngineThread>) {
    this.host = host;
    this.preferences = new Preferences(this);
    this.secrets = new SecretStore({
      keychain: { encrypt: (text) => host.encrypt(text), decrypt: (sealed) => host.decrypt(sealed) },
      place: () => this.preferences.secretPlace(),
      onOutOfReach: () => this.inbox.addProblem(KEYCHAIN_SHUT),
    });
    this.workspace = new Workspace(this.secrets);
    this.database = new Database((error) => this.report(error));
    this.traffic = new TrafficStore(this.database, {
      redactor: this.redactor,
      limitBytes: () => this.preferences.settings.storeLimitMb * 1e6,
      onChange: () => this.emit('traffic.changed'),
      onSources: (sources) => this.emit('traffic.sources', sources),
    });
    this.servers = new Servers(this);
    this.calls = new Calls(this);
  }

  emit<Name extends keyof Events>(
    name: Name,
    ...[payload]: Events[Name] extends undefined ? [] : [Events[Name]]
  ): void {
    void this.host.emit(name, JSON.stringify(payload));
  }

  /** Shows a failure that no request is waiting for. */
  report(error: unknown): void {
    this.inbox.addProblem(this.redactor.redactValue(problemOf(error)));
  }

  /** The one instance that `factory` makes, so that a feature's service and hooks can share state. */
  part<Part>(factory: (engine: Engine) => Part): Part {
    if (!this.#parts.has(factory)) this.#parts.set(factory, factory(this));
    return this.#parts.get(factory) as Part;
  }

  onShutDown(step: () => unknown): void {
    this.#onShutDown.push(step);
  }

  async shutDown(): Promise<void> {
    await Promise.allSettled([this.servers.disconnectAll(), ...this.#onShutDown.map(async (step) => step())]);
    this.calls.flush();
    this.traffic.flush();
    this.database.close();
  }
}
