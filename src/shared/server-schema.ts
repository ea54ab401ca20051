import { z } from 'zod';
import { isObject } from './catalog.ts';
import type { ServerOptions, ServerOrigin, ServerSpec } from './server.ts';

/** Checked in place: `z.record` would copy it, and drop a variable named `__proto__` on the way. */
export const textMapSchema = z.custom<Record<string, string>>(
  (value) => isObject(value) && Object.values(value).every((item) => typeof item === 'string'),
);

export const serverSpecSchema: z.ZodType<ServerSpec> = z.object({
  name: z.string().min(1),
  transport: z.enum(['stdio', 'http', 'sse']),
  command: z.string().nullable(),
  args: z.array(z.string()),
  env: textMapSchema,
  cwd: z.string().nullable(),
  url: z.string().nullable(),
  headers: textMapSchema,
  disabled: z.boolean(),
  envFile: z.string().optional(),
  origin: z.custom<ServerOrigin>(isObject).optional(),
  options: z.custom<ServerOptions>(isObject).optional(),
});
