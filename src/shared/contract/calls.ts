import { z } from 'zod';
import type { Progress, ReplySummary } from '../reply.ts';
import { takes } from './index.ts';

/** A finished request that the user made. Its params and its reply are fetched by `id`. */
export interface CallRecord extends ReplySummary {
  id: string;
  serverId: string;
  serverName: string;
  method: string;
  /** The tool, prompt or URI. */
  subject: string;
  time: number;
}

const callRequest = z.object({
  /** Chosen by the window, so that it can cancel and follow the call. */
  id: z.string(),
  serverId: z.string(),
  method: z.string(),
  /** JSON text, sent as written. */
  params: z.string(),
  /** For the console: one exchange, of any method. */
  direct: z.boolean().optional(),
});
export type CallRequest = z.infer<typeof callRequest>;

export const channels = {
  run: takes(callRequest).gives<CallRecord>(),
  cancel: takes(z.string()).gives(),
  recent: takes(z.void()).gives<CallRecord[]>(),
  get: takes(z.string()).gives<{ call: CallRecord; params: string } | null>(),
};

declare module './index.ts' {
  interface Contract {
    calls: typeof channels;
  }
  interface Events {
    'calls.progress': { id: string; progress: Progress };
    'calls.finished': CallRecord;
    'calls.cleared': undefined;
  }
}
