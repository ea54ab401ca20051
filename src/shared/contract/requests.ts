import { z } from 'zod';
import { takes } from './index.ts';

/** A server's request that waits for the user. */
export interface WaitingRequest {
  id: number;
  serverId: string;
  serverName: string;
  method: string;
}

export const channels = {
  waiting: takes(z.void()).gives<WaitingRequest[]>(),
  /** As JSON text. Null once it no longer waits. */
  params: takes(z.int()).gives<string | null>(),
  /** `result` is JSON text, sent as written. Null rejects the request. */
  answer: takes(z.object({ id: z.int(), result: z.string().nullable() })).gives(),
};

declare module './index.ts' {
  interface Contract {
    requests: typeof channels;
  }
  interface Events {
    'requests.waiting': WaitingRequest[];
  }
}
