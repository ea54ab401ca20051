import { z } from 'zod';
import type { HttpExchange } from '../frame.ts';
import { takes } from './index.ts';

export const channels = {
  /** A frame's HTTP side, without its body. */
  exchange: takes(z.number()).gives<HttpExchange | null>(),
  /** Copies the request that this frame's HTTP side describes. */
  copyCurl: takes(z.object({ frameId: z.number(), reveal: z.boolean() })).gives(),
};

declare module './index.ts' {
  interface Contract {
    http: typeof channels;
  }
}
