import { z } from 'zod';
import type { ChangedEntry } from '../doctor/changes.ts';
import type { ProbeReport } from '../doctor/report.ts';
import { takes } from './index.ts';

/** What the sidebar, the tabs and the tool list show of a server's health. The report itself is fetched on demand. */
export interface Health {
  /** Changes with each new report. */
  version?: number;
  score?: number;
  /** The tools that have errors or warnings. */
  flagged?: [name: string, findings: number, verdict: 'warning' | 'error'][];
  isProbing?: boolean;
  /** How its catalog differs from the one last seen. */
  changes?: { summary: string; breaking: boolean; rewords: boolean };
}

const serverId = z.string();

export const channels = {
  all: takes(z.void()).gives<Record<string, Health>>(),
  report: takes(serverId).gives<ProbeReport | null>(),
  /** The report arrives as `doctor.health`. */
  probe: takes(z.object({ serverId, callReadOnly: z.boolean() })).gives(),
  cancel: takes(serverId).gives(),
  /** These two ask for a path, and say whether a file was written. */
  saveReport: takes(serverId).gives<boolean>(),
  saveSnapshot: takes(serverId).gives<boolean>(),
  changes: takes(serverId).gives<ChangedEntry[]>(),
  /** Takes the catalog as it is now for the one last seen. */
  acceptChanges: takes(serverId).gives(),
  isSnapshot: takes(z.string()).gives<boolean>(),
  compare: takes(
    z.object({ file: z.string(), with: z.union([z.object({ file: z.string() }), z.object({ serverId })]) }),
  ).gives<ChangedEntry[]>(),
};

declare module './index.ts' {
  interface Contract {
    doctor: typeof channels;
  }
  interface Events {
    'doctor.health': { id: string; health: Health };
  }
}
