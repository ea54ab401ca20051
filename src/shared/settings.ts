import { z } from 'zod';

export const settingsSchema = z.object({
  /** Traffic and call history together. */
  storeLimitMb: z.int().min(10).max(100_000).default(1000),
  /** Where typed secrets go on a machine with no keychain. Unset until the user has been asked. */
  secretsWithoutKeychain: z.enum(['file', 'run']).optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
