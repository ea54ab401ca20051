import { z } from 'zod';
import type { FrameSummary, HttpExchange } from '../frame.ts';
import { takes } from './index.ts';

/** Whose frames they are: a server's, or those of a tap or a capture. */
export interface TrafficSource {
  id: string;
  name: string;
}

export interface TrafficRow extends FrameSummary {
  source: TrafficSource;
  /** A secret in it was replaced by a reference. */
  redacted: boolean;
}

export interface StoredFrame extends TrafficRow {
  text: string;
  /** Set only when the bytes are not valid UTF-8. */
  base64?: string;
  /** `text` is empty, and the body is read in ranges through the `results` service. */
  isLarge?: true;
  http?: HttpExchange;
}

/** Matching frames have the positions `start` to `end`, which stay put as older matches are found and new frames come. */
export interface TrafficPage {
  start: number;
  end: number;
  /** The position of the first row. */
  from: number;
  rows: TrafficRow[];
  /** Older frames are still being searched. */
  searching: boolean;
}

const filter = z.object({ sourceId: z.string().nullable(), query: z.string().max(2000) });
export type TrafficFilter = z.infer<typeof filter>;

export const channels = {
  /** With `from` null, the last rows before `until`, or before the end. */
  page: takes(
    z.object({ filter, from: z.int().nullable(), until: z.int().nullable(), count: z.int().min(1).max(500) }),
  ).gives<TrafficPage>(),
  frame: takes(z.object({ id: z.number(), reveal: z.boolean() })).gives<StoredFrame | null>(),
  copy: takes(z.object({ id: z.number(), reveal: z.boolean() })).gives(),
  sources: takes(z.void()).gives<TrafficSource[]>(),
  /** Deletes a source's frames, or all. */
  clear: takes(z.string().nullable()).gives(),
  /** Asks where to save the matching frames as a capture. Null if the user cancels. */
  export: takes(filter).gives<{ path: string; frames: number } | null>(),
};

declare module './index.ts' {
  interface Contract {
    traffic: typeof channels;
  }
  interface Events {
    'traffic.changed': undefined;
    'traffic.sources': TrafficSource[];
  }
}
