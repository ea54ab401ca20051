import { z } from 'zod';
import type { Change } from '../doctor/changes.ts';
import { takes } from './index.ts';

export interface Restart {
  serverId: string;
  /** The file whose change caused it. */
  file: string;
  time: number;
  /** Absent when the server did not come back, or there is no earlier catalog. */
  changes?: Change[];
}

/** From each server that restarts on change to the files and folders that are watched for it. */
export type WatchedPaths = Record<string, string[]>;

export const channels = {
  watched: takes(z.void()).gives<WatchedPaths>(),
  suggest: takes(z.string()).gives<string[]>(),
  /** With no paths, it stops. */
  watch: takes(z.object({ serverId: z.string(), paths: z.array(z.string()) })).gives<WatchedPaths>(),
};

declare module './index.ts' {
  interface Contract {
    restart: typeof channels;
  }
  interface Events {
    'restart.done': Restart;
  }
}
