import { z } from 'zod';
import { MAX_CONCURRENCY, MAX_REPEATS, type RepeatReport } from '../collections/latency.ts';
import type { CallRecord } from './calls.ts';
import { takes } from './index.ts';

const call = { serverId: z.string(), method: z.string(), params: z.string() };

export const channels = {
  /** The newest calls whose name, server, arguments or result hold the text. */
  search: takes(z.object({ text: z.string().max(2000), limit: z.int().min(1) })).gives<CallRecord[]>(),
  clear: takes(z.void()).gives(),
  /** A call's result or error, indented for comparing, and cut short if it is huge. */
  comparable: takes(z.string()).gives<{ text: string; isCut: boolean }>(),
  /** Puts the command for this call on the clipboard. Gives the secrets that it leaves for the user to fill in. */
  copyCommand: takes(z.object(call)).gives<string[]>(),
  repeat: takes(
    z.object({ ...call, count: z.int().min(1).max(MAX_REPEATS), concurrency: z.int().min(1).max(MAX_CONCURRENCY) }),
  ).gives<RepeatReport>(),
  stopRepeat: takes(z.void()).gives(),
};

declare module './index.ts' {
  interface Contract {
    history: typeof channels;
  }
  interface Events {
    'history.repeating': RepeatReport;
  }
}
