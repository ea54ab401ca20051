/** One value that a Registry server asks for before it can start. */
export interface LaunchInput {
  name: string;
  place: 'argument' | 'variable' | 'header' | 'url';
  required: boolean;
  secret: boolean;
  /** It takes several values. */
  repeated: boolean;
  description?: string;
  /** `string`, `number`, `boolean` or `filepath`. */
  format?: string;
  choices?: string[];
  default?: string;
  placeholder?: string;
}

export type LaunchValues = Record<string, string | string[]>;

/** One way to run a server: a package or a remote address. */
export interface LaunchOption {
  /** `npm`, `pypi`, `oci`, `remote` and so on. */
  kind: string;
  /** The package or the URL. */
  source: string;
  inputs: LaunchInput[];
  /** Why Sonde cannot start it. */
  unavailable?: string;
}

export interface RegistryListing {
  name: string;
  title?: string;
  description: string;
  version: string;
  deprecated?: boolean;
}

export interface RegistryServer extends RegistryListing {
  website?: string;
  options: LaunchOption[];
}

export interface SnapshotStatus {
  /** How many servers it holds. */
  servers: number;
  /** False until the first sync has reached the last page. */
  complete: boolean;
  /** Pages are still arriving. */
  syncing: boolean;
  /** This run finished a sync within the hour. */
  fresh: boolean;
  /** Since the last finished sync, or since the last page of an unfinished first one. Null when nothing has arrived. */
  ageSeconds: number | null;
  /** All of this, and any failure to refresh, in a sentence or two. */
  note: string;
}

export interface RegistrySearch {
  servers: RegistryServer[];
  snapshot: SnapshotStatus;
}
