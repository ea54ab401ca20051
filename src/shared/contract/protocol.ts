import { z } from 'zod';
import { LOG_LEVELS, type LogLevel } from '../client-settings.ts';
import { textMapSchema } from '../server-schema.ts';
import { takes } from './index.ts';

const serverId = z.string();

const reference = z.union([
  z.object({ type: z.literal('ref/prompt'), name: z.string() }),
  z.object({ type: z.literal('ref/resource'), uri: z.string() }),
]);
export type CompletionReference = z.infer<typeof reference>;

export const channels = {
  ping: takes(serverId).gives<{ method: string; latencyMs: number }>(),
  /** Null while none is asked for. */
  logLevel: takes(serverId).gives<LogLevel | null>(),
  /** It holds for this run, through reconnects. */
  setLogLevel: takes(z.object({ serverId, level: z.enum(LOG_LEVELS).nullable() })).gives(),
  /** `others` are the arguments that already have a value. */
  complete: takes(
    z.object({ serverId, ref: reference, name: z.string(), value: z.string(), others: textMapSchema }),
  ).gives<{ values: string[]; hasMore: boolean }>(),
  pickRoot: takes(z.void()).gives<string | undefined>(),
};

declare module './index.ts' {
  interface Contract {
    protocol: typeof channels;
  }
  interface Events {
    'protocol.logLevel': undefined;
  }
}
