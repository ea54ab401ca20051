import type { JsonObject, ListKind } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { ConnectOptions, Connection } from '#core/connection/connection.ts';
import type { Engine } from './engine.ts';

/** How a feature takes part in the window's connections. Each file in `hooks/` exports `hooks(engine)`. */
export interface ConnectionHooks {
  /** Changes a spec before its client's variables are resolved. */
  expandSpec?(spec: ServerSpec): ServerSpec | Promise<ServerSpec>;
  /** Changes a call's params, as JSON text, before they are sent. */
  expandParams?(params: string, method: string): string | Promise<string>;
  connectOptions?(serverId: string, spec: ServerSpec): ConnectOptions | Promise<ConnectOptions>;
  onFrame?(serverId: string, frame: Frame): void;
  onNotification?(serverId: string, method: string, params: JsonObject): void;
  /** After the handshake, before the lists are read. */
  onConnected?(serverId: string, connection: Connection): unknown;
  /** After all lists were first read, and after one was read again. They are in `connection.lists`. */
  onCatalog?(serverId: string, connection: Connection, changed?: ListKind): unknown;
  /** The workspace was read again, so a connected server's entry may have changed. */
  onEntry?(serverId: string, connection: Connection, entry: ServerSpec): unknown;
  onDisconnected?(serverId: string): unknown;
}

const modules = import.meta.glob<(engine: Engine) => ConnectionHooks>(['./hooks/*.ts', '!**/*.test.ts'], {
  import: 'hooks',
});

export function loadHooks(engine: Engine): Promise<ConnectionHooks[]> {
  return Promise.all(Object.values(modules).map(async (load) => (await load())(engine)));
}
