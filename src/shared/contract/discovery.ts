import { z } from 'zod';
import type { ListKind } from '../catalog.ts';
import type { SiteReport } from '../discovery/site.ts';
import type { Problem } from '../problem.ts';
import type { ServerSpec } from '../server.ts';
import { takes } from './index.ts';

export interface CatalogMatch {
  serverId: string;
  kind: ListKind;
  key: string;
  summary: string;
}

export interface ServerDiscovered {
  serverId: string;
  /** Such as `12 tools, 3 prompts`. Absent where it could not be reached. */
  offers?: string;
  problem?: Problem;
}

export const channels = {
  /** Searches what each server offered when it was last seen. It starts nothing. */
  search: takes(z.string()).gives<CatalogMatch[]>(),
  /** Starts these servers just long enough to read their lists. Each outcome arrives as `discovery.found`. */
  discover: takes(z.array(z.string())).gives(),
  cancel: takes(z.void()).gives(),
  /** Asks where to save a connected server's reference documentation, and gives the path unless cancelled. */
  saveReference: takes(z.string()).gives<string | null>(),
  readSite: takes(z.object({ url: z.string(), token: z.string() })).gives<SiteReport>(),
  /** With that server's own headers. */
  readServerSite: takes(z.string()).gives<SiteReport>(),
  /** The entry that runs `sonde mcp`. */
  ownEntry: takes(z.void()).gives<ServerSpec>(),
};

declare module './index.ts' {
  interface Contract {
    discovery: typeof channels;
  }
  interface Events {
    'discovery.found': ServerDiscovered;
  }
}
