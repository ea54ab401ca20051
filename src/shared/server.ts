import type { ClientSettings } from './client-settings.ts';
import type { Problem } from './problem.ts';
import type { RemoteSettings } from './remote.ts';

export type TransportKind = 'stdio' | 'http' | 'sse';

export const REVISIONS = ['2026-07-28', '2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'] as const;
export type Revision = (typeof REVISIONS)[number];

/** How to reach a server, as a config states it. Variables such as `${env:X}` stay unexpanded until it is started. */
export interface ServerSpec {
  name: string;
  /** A URL with no stated type is `http`, which falls back to `sse` on connecting. */
  transport: TransportKind;
  command: string | null;
  args: string[];
  env: Record<string, string>;
  cwd: string | null;
  url: string | null;
  headers: Record<string, string>;
  disabled: boolean;
  envFile?: string;
  origin?: ServerOrigin;
  options?: ServerOptions;
}

/** Sonde's own settings for a server, which no client's config holds. */
export interface ServerOptions {
  /** Pass all of Sonde's environment to the server, not just the few variables that clients pass. */
  inheritEnv?: boolean;
  /** Speak only this revision. */
  revision?: Revision;
  client?: ClientSettings;
  /** Folders or URIs, for a server that asks for roots. */
  roots?: string[];
  /** For the start and the handshake. */
  timeoutMs?: number;
  /** The proxy, certificates and OAuth client of a server at a URL. */
  remote?: RemoteSettings;
  /** Values that are secret although their names do not say so: `env.NAME`, `headers.NAME`, `args.INDEX` or `url.SEGMENT`. */
  secretPlaces?: string[];
}

/** Where an entry came from, which decides how its variables and relative paths resolve. */
export interface ServerOrigin {
  /** Null for pasted text. */
  file: string | null;
  /** The id of the client whose format it is in; `generic` when that cannot be told. */
  client: string;
  /** The project that the entry belongs to, for a project-scope entry. */
  projectDir: string | null;
  /** The keys that lead to the entry in its file. */
  path: (string | number)[];
  /** What the file says of each `${input:id}` that the entry uses. */
  inputs?: { id: string; description?: string; secret: boolean; default?: string }[];
  /** Faults in how the entry is written, which its client may not forgive as Sonde did. */
  notes?: Problem[];
  /** Why the entry could not be read. The spec then only stands in for it, so that it gets a result like any other. */
  fault?: Problem;
}

/** A spec with every optional part empty. */
export function serverSpec(fields: Partial<ServerSpec> & { name: string }): ServerSpec {
  const transport = fields.url ? 'http' : 'stdio';
  return { transport, command: null, args: [], env: {}, cwd: null, url: null, headers: {}, disabled: false, ...fields };
}
