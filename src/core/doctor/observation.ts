import type { Catalog, CatalogList, ListKind, ServerIdentity } from '#shared/catalog.ts';
import type { SiteReport } from '#shared/discovery/site.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import type { Validation } from '#shared/schema/validation.ts';
import type { ServerSpec, TransportKind } from '#shared/server.ts';
import type { Connection } from '../connection/connection.ts';
import type { WireEnd } from '../wire/wire.ts';
import type { FrameFaults } from './frame-faults.ts';

export interface ToolCall {
  tool: string;
  argumentsText: string;
  reply: Reply;
  /** Of its structured content, where it has an output schema. */
  validation?: Validation;
}

/** What a server did with the requests that only a full probe sends. */
export interface Trial {
  /** Replies to `ping`, or to `server/discover` where the revision has no ping. */
  pings: Reply[];
  /** The first page of its main list, asked for again. */
  relists: Reply[];
  unknownMethod?: Reply;
  badCursor?: { kind: ListKind; reply: Reply };
  /** Lists that have entries although their capability is not declared. */
  undeclared: ListKind[];
  calls?: ToolCall[];
  /** Whether a server on the newest revision refuses the older handshake. Not tried on stdio, where it takes a second process. */
  isModernOnly?: boolean;
  /** The discovery documents on a remote server's own origin. */
  site?: SiteReport & { endpoint: string };
  /** How it ended once its input was closed. */
  end?: WireEnd;
}

/** Everything that was seen of one server. Checks judge this, and send nothing themselves. */
export interface Observation {
  serverName: string;
  transport: TransportKind;
  /** Absent where it could not be connected to; `failure` then says why. */
  identity?: ServerIdentity;
  /** Why it could not be connected to, or why it went away afterwards. */
  failure?: Problem;
  catalog: Catalog;
  faults: FrameFaults;
  startupMs?: number;
  /** The reply to the handshake, and the last frame of all: the evidence for how it started and how it ended. */
  handshakeFrameId?: number;
  lastFrameId?: number;
  trial?: Trial;
}

export function handshakeFrameOf({ link, identity }: Connection): number | undefined {
  return link.handshake.get(identity.era === 'modern' ? 'server/discover' : 'initialize')?.frame.id;
}

/** A server of which nothing has been seen. */
export function unreached({ name, transport }: ServerSpec, failure?: Problem): Observation {
  const list = { entries: [], pages: 0 };
  const catalog = { tools: list, resources: list, resourceTemplates: list, prompts: list };
  return { serverName: name, transport, catalog, faults: new Map(), failure };
}

export interface Neighbour {
  serverName: string;
  toolNames: ReadonlySet<string>;
}

export function neighbourOf(serverName: string, tools: CatalogList | undefined): Neighbour {
  return { serverName, toolNames: new Set(tools?.entries.map(({ key }) => key)) };
}
