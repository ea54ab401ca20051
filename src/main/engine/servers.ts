import { homedir } from 'node:os';
import type { ServerState } from '#shared/contract/servers.ts';
import { type Problem, SondeError } from '#shared/problem.ts';
import type { ServerGroup } from '#shared/workspace.ts';
import type { Connection } from '#core/connection/connection.ts';
import { dataPath } from '#core/paths.ts';
import type { Engine } from './engine.ts';
import { FileWatch } from './file-watch.ts';
import { LiveServer } from './live-server.ts';

export const NOT_CONNECTED: Problem = {
  code: 'not-connected',
  message: 'The server is not connected.',
  fix: 'Press Connect, then try again.',
};

/** The sidebar's servers: the workspace as it changes, and a `LiveServer` for each one that has been used. */
export class Servers {
  readonly #engine: Engine;
  readonly #live = new Map<string, LiveServer>();
  readonly #watch: FileWatch;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#watch = new FileWatch(engine, () => void this.refresh().catch(() => undefined));
  }

  live(id: string): LiveServer {
    const live = this.#live.get(id) ?? new LiveServer(this.#engine, id);
    this.#live.set(id, live);
    return live;
  }

  /** Throws unless the server is connected. */
  connection(id: string): Connection {
    const connection = this.#live.get(id)?.connection;
    if (connection) return connection;
    throw new SondeError(NOT_CONNECTED);
  }

  async snapshot(): Promise<{ groups: ServerGroup[]; states: Record<string, ServerState>; home: string }> {
    const groups = await this.refresh().catch((error: unknown) => {
      this.#engine.report(error);
      return [];
    });
    return {
      groups,
      states: Object.fromEntries([...this.#live].map(([id, { state }]) => [id, state])),
      home: homedir(),
    };
  }

  /** Reads the workspace again and tells the window. Call it after any change to the workspace. */
  async refresh(): Promise<ServerGroup[]> {
    const groups = await this.#engine.workspace.groups();
    const servers = new Map(groups.flatMap((group) => group.servers).map((server) => [server.id, server]));
    // Those of idle servers too: another server's output may hold them, as when it reads their config file.
    for (const { spec } of servers.values()) this.#engine.redactor.addServer(spec, `${spec.name}/`);
    for (const [id, live] of this.#live) {
      const server = servers.get(id);
      if (server) live.noteEntry(server.spec);
      else void live.disconnect().then(() => this.#live.delete(id));
    }
    this.#engine.emit('servers.groups', groups);
    this.#watch.follow([dataPath('servers.json'), ...groups.flatMap(({ file }) => file ?? [])]);
    return groups;
  }

  async disconnectAll(): Promise<void> {
    await Promise.all([...this.#live.values()].map((live) => live.disconnect()));
  }
}
