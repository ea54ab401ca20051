import type { Problem } from './problem.ts';
import type { ServerSpec } from './server.ts';

export const SAMPLE_SERVER_ID = 'sample';

export interface WorkspaceServer {
  /** Stable across restarts and edits. */
  id: string;
  /** Secrets that were typed into Sonde stand here as `${secret:NAME}`. */
  spec: ServerSpec;
  /** The config file that it is imported from. */
  file: string | null;
  /** Edited in Sonde, so it differs from its file. */
  overridden: boolean;
}

/** The servers of one imported file, or, where `file` is null, those added in Sonde. */
export interface ServerGroup {
  file: string | null;
  client: string;
  servers: WorkspaceServer[];
  problems: Problem[];
}
