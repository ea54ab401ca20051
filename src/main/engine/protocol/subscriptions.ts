import type { Subscription } from '#shared/contract/resources.ts';
import { subscribe } from '#core/connection/client-features/live.ts';
import type { Engine } from '../engine.ts';

/** The window reads a resource again on each notice, so a server that announces without pause is told at this pace. */
const ANNOUNCE_MS = 500;

interface Entry {
  subscription: Subscription;
  ending: Promise<() => Promise<unknown>>;
}

export class Subscriptions {
  readonly #engine: Engine;
  readonly #entries = new Set<Entry>();
  #timer: NodeJS.Timeout | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  list(): Subscription[] {
    return [...this.#entries].map(({ subscription }) => subscription);
  }

  async add(serverId: string, uri: string): Promise<void> {
    if (this.#find(serverId, uri)) return;
    const drop = (): void => this.#drop(entry);
    const ending = subscribe(this.#engine.servers.connection(serverId), uri, drop);
    const entry: Entry = { subscription: { serverId, uri, updates: 0 }, ending };
    this.#entries.add(entry);
    ending.then(() => this.#announce(), drop);
    await ending;
  }

  async remove(serverId: string, uri: string): Promise<void> {
    const entry = this.#find(serverId, uri);
    if (!entry) return;
    this.#drop(entry);
    const end = await entry.ending;
    await end();
  }

  /** A notice may name a part of what was subscribed to. */
  noteUpdate(serverId: string, uri: string): void {
    for (const { subscription } of this.#entries) {
      const isWithin = uri === subscription.uri || uri.startsWith(subscription.uri.replace(/\/?$/, '/'));
      if (subscription.serverId !== serverId || !isWithin) continue;
      subscription.updates++;
      this.#timer ??= setTimeout(() => this.#announce(), ANNOUNCE_MS);
    }
  }

  forget(serverId: string): void {
    for (const entry of this.#entries) if (entry.subscription.serverId === serverId) this.#drop(entry);
  }

  #find(serverId: string, uri: string): Entry | undefined {
    return [...this.#entries].find(
      ({ subscription }) => subscription.serverId === serverId && subscription.uri === uri,
    );
  }

  #drop(entry: Entry): void {
    this.#entries.delete(entry);
    this.#announce();
  }

  #announce(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#engine.emit('resources.subscriptions', this.list());
  }
}

export const subscriptions = (engine: Engine): Subscriptions => new Subscriptions(engine);
