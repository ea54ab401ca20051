import { z } from 'zod';
import { MAX_INTERVAL_MS, MIN_INTERVAL_MS } from '#shared/doctor/monitor.ts';
import type { ServerSpec } from '#shared/server.ts';
import { dataPath } from '../../paths.ts';
import { sha256 } from '../../sha256.ts';
import { StoredFile } from '../../stored-file.ts';

const schema = z.object({
  /** By server id. */
  monitors: z
    .record(
      z.string(),
      z.object({ everyMs: z.number().min(MIN_INTERVAL_MS).max(MAX_INTERVAL_MS), fingerprint: z.string() }),
    )
    .default({}),
  notify: z.boolean().default(true),
});

/** The monitors that the app resumes at launch. */
export function scheduleFile(): StoredFile<z.infer<typeof schema>> {
  return new StoredFile(dataPath('monitors.json'), 1, schema);
}

/** Of all that decides which code runs, or where credentials go. A variable such as NODE_OPTIONS is part of that. */
export function fingerprint({ command, args, env, cwd, url, headers, options }: ServerSpec): string {
  const sorted = (map: Record<string, string>): string[] =>
    Object.entries(map)
      .map((pair) => JSON.stringify(pair))
      .sort();
  const launch = [command, args, sorted(env), cwd, url, sorted(headers), options?.inheritEnv ?? false];
  return sha256(JSON.stringify(launch));
}
