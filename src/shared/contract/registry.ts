import { z } from 'zod';
import type { RegistrySearch, RegistryServer, SnapshotStatus } from '../discovery/registry.ts';
import { takes } from './index.ts';

const launch = z.object({
  name: z.string(),
  /** An index into the server's options. */
  option: z.int().min(0),
  values: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
});
export type LaunchChoice = z.infer<typeof launch>;

/** Only `search` and `lookUp` contact the Registry. */
export const channels = {
  /** Also starts a sync, which goes on after the answer. */
  search: takes(z.string().trim().min(1).max(500)).gives<RegistrySearch>(),
  stopSync: takes(z.void()).gives(),
  lookUp: takes(z.string()).gives<RegistryServer>(),
  /** The command or URL to approve, with its secrets redacted. */
  preview: takes(launch).gives<string>(),
  /** Saves the server if its command is still the approved one, and gives its id. */
  add: takes(launch.extend({ approved: z.string() })).gives<string>(),
};

declare module './index.ts' {
  interface Contract {
    registry: typeof channels;
  }
  interface Events {
    'registry.status': SnapshotStatus;
  }
}
