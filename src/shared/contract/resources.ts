import { z } from 'zod';
import { takes } from './index.ts';

export interface Subscription {
  serverId: string;
  uri: string;
  /** How many changes the server has announced. */
  updates: number;
}

const resource = z.object({ serverId: z.string(), uri: z.string() });

export const channels = {
  subscriptions: takes(z.void()).gives<Subscription[]>(),
  subscribe: takes(resource).gives(),
  unsubscribe: takes(resource).gives(),
};

declare module './index.ts' {
  interface Contract {
    resources: typeof channels;
  }
  interface Events {
    'resources.subscriptions': Subscription[];
  }
}
