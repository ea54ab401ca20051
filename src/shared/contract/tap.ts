import { z } from 'zod';
import type { AppliedChange, ChangePreview } from '../config/export.ts';
import { takes } from './index.ts';

/** Traffic that Sonde did not make itself. `id` is its source in the traffic store. */
export interface Recording {
  id: string;
  kind: 'tap' | 'capture';
  server: string;
  /** The client's name, or the name of the capture's file. */
  from: string;
  frames: number;
  lastTime: number;
}

export interface OpeningProgress {
  name: string;
  bytes: number;
  totalBytes: number;
  frames: number;
}

export const channels = {
  /** The first call starts to follow the taps. */
  recordings: takes(z.void()).gives<Recording[]>(),
  /** What a dropped file is, by its name and its start. Null for anything else, such as a config. */
  kindOf: takes(z.string()).gives<'capture' | 'collection' | null>(),
  openCapture: takes(z.string()).gives<{ ids: string[]; frames: number; damaged: number; isStopped: boolean }>(),
  stopOpening: takes(z.void()).gives(),
  /** Deletes a recording's frames, and the tap's files that hold them. */
  remove: takes(z.string()).gives(),
  /** Makes a collection of a recording's calls, and gives its path. */
  toCollection: takes(z.string()).gives<string>(),
  /** Works out how to put the tap into the server's entry, or to take it out. Writes nothing. */
  planWatch: takes(z.object({ serverId: z.string(), watch: z.boolean() })).gives<ChangePreview>(),
  /** Writes the change that was last planned for this server. */
  applyWatch: takes(z.string()).gives<AppliedChange>(),
};

declare module './index.ts' {
  interface Contract {
    tap: typeof channels;
  }
  interface Events {
    'tap.recordings': Recording[];
    'tap.opening': OpeningProgress;
  }
}
