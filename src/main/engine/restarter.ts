import { resolve } from 'node:path';
import type { Catalog } from '#shared/catalog.ts';
import type { WatchedPaths } from '#shared/contract/restart.ts';
import type { Snapshot } from '#core/doctor/snapshot.ts';
import type { Engine } from './engine.ts';
import { recall, remember } from './memory.ts';

const MEMORY_KEY = 'engine/restart-on-change';

/** Restarts servers when their files are saved, and says what that changed in their catalogs. */
class Restarter {
  readonly watched: WatchedPaths;
  readonly #engine: Engine;
  readonly #stops = new Map<string, Promise<(() => void) | undefined>>();
  /** From the last time that each server ran, so that a broken save in between hides no change. */
  readonly #catalogs = new Map<string, Snapshot>();
  readonly #latest = new Map<string, symbol>();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.watched = recall<WatchedPaths>(engine, MEMORY_KEY) ?? {};
  }

  async watch(serverId: string, typed: string[]): Promise<void> {
    const { expandHome } = await import('#core/config/resolve.ts');
    const folder = typed.length > 0 ? (await this.#engine.servers.live(serverId).resolve()).spec.cwd : null;
    const paths = typed.map((path) => resolve(folder ?? '', expandHome(path)));
    const stop = paths.length > 0 ? await this.#start(serverId, paths) : undefined;
    (await this.#stops.get(serverId))?.();
    this.#stops.set(serverId, Promise.resolve(stop));
    if (stop) this.watched[serverId] = paths;
    else delete this.watched[serverId];
    remember(this.#engine, MEMORY_KEY, this.watched);
  }

  /** Takes up a watch from an earlier run of the app, once the user starts that server. */
  resume(serverId: string): void {
    const paths = this.watched[serverId];
    if (!paths || this.#stops.has(serverId)) return;
    this.#stops.set(
      serverId,
      this.#start(serverId, paths).catch((error: unknown) => void this.#engine.report(error)),
    );
  }

  async #start(serverId: string, paths: string[]): Promise<() => void> {
    const { watchFiles } = await import('#core/watch-files.ts');
    return watchFiles(
      paths,
      (file) => void this.#restart(serverId, file),
      (problem) => this.#engine.inbox.addProblem(problem),
    );
  }

  async #restart(serverId: string, file: string): Promise<void> {
    const live = this.#engine.servers.live(serverId);
    const before = (await this.#snapshot(serverId)) ?? this.#catalogs.get(serverId);
    // A server that the user disconnected stays so.
    if (live.state.status === 'idle') return;
    if (before) this.#catalogs.set(serverId, before);
    const attempt = Symbol();
    this.#latest.set(serverId, attempt);
    await live.connect();
    const [after, { diffSnapshots }] = await Promise.all([
      this.#snapshot(serverId),
      import('#core/doctor/diff/diff.ts'),
    ]);
    if (this.#latest.get(serverId) !== attempt) return;
    this.#engine.emit('restart.done', {
      serverId,
      file,
      time: Date.now(),
      changes: before && after && diffSnapshots(before, after),
    });
  }

  async #snapshot(serverId: string): Promise<Snapshot | undefined> {
    const { parseSnapshot, snapshotText } = await import('#core/doctor/snapshot.ts');
    const { connection, lists } = this.#engine.servers.live(serverId);
    try {
      return connection && parseSnapshot(snapshotText(connection.identity, lists as Catalog, this.#engine.redactor));
    } catch {
      // A list that is unread or cut short would make its entries look removed.
      return undefined;
    }
  }
}

export const restarter = (engine: Engine): Restarter => new Restarter(engine);
