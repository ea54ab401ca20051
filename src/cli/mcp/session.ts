import type { Registry } from '#core/discovery/registry/registry.ts';
import { StartedServers } from './started-servers.ts';

/** What lasts as long as one client is connected. */
export class Session {
  readonly allowedCommands: string[];
  readonly started: StartedServers;
  /** The commands that the user approved in this session, so that a retry does not ask again. */
  readonly approved = new Set<string>();
  /** The command that each open question is about, by the state that comes back with its answer. */
  readonly asked = new Map<unknown, string>();
  #registry: Promise<Registry> | undefined;

  constructor(allowedCommands: string[], onToolsChanged: () => void) {
    this.allowedCommands = allowedCommands;
    this.started = new StartedServers(onToolsChanged);
  }

  registry(): Promise<Registry> {
    return (this.#registry ??= import('#core/discovery/registry/registry.ts').then(({ Registry }) => new Registry()));
  }

  async close(): Promise<void> {
    (await this.#registry?.catch(() => undefined))?.stop();
    await this.started.close();
  }
}
