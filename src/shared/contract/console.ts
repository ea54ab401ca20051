import { z } from 'zod';
import type { FrameSummary } from '../frame.ts';
import { takes } from './index.ts';

/** A frame that came after the console sent something that has no reply of its own. */
export interface HeardFrame extends Pick<FrameSummary, 'id' | 'kind' | 'finding'> {
  /** Its start, redacted. */
  text: string;
}

const serverId = z.string();

export const channels = {
  /** With `escapes`, `\xNN` stands for a byte. */
  sendBytes: takes(z.object({ serverId, text: z.string(), escapes: z.boolean() })).gives(),
  notify: takes(z.object({ serverId, method: z.string(), params: z.string() })).gives(),
  /** A sent frame, taken apart for editing. Secrets stay references. */
  editable: takes(z.number()).gives<{ method: string; params: string } | { bytes: string; escapes: boolean } | null>(),
};

declare module './index.ts' {
  interface Contract {
    console: typeof channels;
  }
  interface Events {
    /** Empty as something is sent, and again with each frame that follows. */
    'console.heard': { serverId: string; frames: HeardFrame[] };
  }
}
