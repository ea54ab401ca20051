import { z } from 'zod';
import { LIST_KINDS, type ListKind, type ServerIdentity } from '../catalog.ts';
import type { Problem } from '../problem.ts';
import { serverSpecSchema, textMapSchema } from '../server-schema.ts';
import type { TransportKind } from '../server.ts';
import type { ServerGroup } from '../workspace.ts';
import { takes } from './index.ts';

export interface ListState {
  count: number;
  /** Changes each time that the list is read. */
  version: number;
  problem?: Problem;
}

export interface ServerState {
  status: 'idle' | 'connecting' | 'connected' | 'failed';
  /** Why it failed. */
  problem?: Problem;
  /** The first fault on the wire that did not end the connection, such as log text on stdout. */
  warning?: Problem;
  /** Values to ask for before it can start. */
  missing?: { name: string; description?: string; secret: boolean }[];
  /** This and the lists stay after a disconnect, so that the evidence does not vanish. */
  identity?: ServerIdentity;
  /** The transport that it turned out to speak. */
  transport?: TransportKind;
  lists: Partial<Record<ListKind, ListState>>;
  /** What a stdio server was started with. Secrets are redacted. */
  launch?: { cwd: string; env: Record<string, string> };
  /** Its entry has changed since it connected. */
  outdated?: boolean;
}

/** A row of a list. The whole entry is fetched when it is opened. */
export interface EntrySummary {
  key: string;
  title?: string;
  /** The start of its description. */
  summary: string;
  hint?: 'read-only' | 'destructive';
  problem?: string;
}

const id = z.string();
const list = { serverId: id, kind: z.enum(LIST_KINDS) };

export const channels = {
  all: takes(z.void()).gives<{ groups: ServerGroup[]; states: Record<string, ServerState>; home: string }>(),
  /** The window has drawn its first view. */
  drawn: takes(z.void()).gives(),
  /** Gives the file's server ids. */
  importFile: takes(z.string()).gives<string[]>(),
  removeFile: takes(z.string()).gives(),
  /** Gives the new ids. */
  add: takes(z.array(serverSpecSchema)).gives<string[]>(),
  addSample: takes(z.void()).gives(),
  update: takes(z.object({ id, spec: serverSpecSchema })).gives(),
  revert: takes(id).gives(),
  duplicate: takes(id).gives<string>(),
  remove: takes(id).gives(),
  /** Restarts a connected server. The outcome arrives as state. `values` answer `missing`, and last for this run. */
  connect: takes(z.object({ id, values: textMapSchema.optional() })).gives(),
  disconnect: takes(id).gives(),
  entries: takes(z.object(list)).gives<EntrySummary[]>(),
  /** The entry's exact JSON. */
  entry: takes(z.object({ ...list, key: z.string() })).gives<{ text: string; problem?: string } | null>(),
  refresh: takes(z.object(list)).gives(),
};

declare module './index.ts' {
  interface Contract {
    servers: typeof channels;
  }
  interface Events {
    'servers.groups': ServerGroup[];
    'servers.state': { id: string; state: ServerState };
  }
}
