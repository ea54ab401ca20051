import { z } from 'zod';
import { dataPath } from '#core/paths.ts';
import { StoredFile } from '#core/stored-file.ts';
import type { LaunchValues } from '#shared/discovery/registry.ts';
import type { ServerSpec } from '#shared/server.ts';

const MAX_REQUESTS = 50;

const schema = z.object({
  /** Whole commands, so a new version or another value needs a new approval. */
  approved: z.array(z.object({ name: z.string(), command: z.array(z.string()) })).default([]),
  /** What agents last asked for and could not have approved, for `sonde registry approve` to show. */
  requested: z
    .array(z.object({ name: z.string(), values: z.record(z.string(), z.union([z.string(), z.array(z.string())])) }))
    .default([]),
});

const file = (): StoredFile<z.output<typeof schema>> => new StoredFile(dataPath('registry-approvals.json'), 1, schema);
const wordsOf = ({ command, args }: ServerSpec): string[] => [command ?? '', ...args];

export function isApproved(name: string, spec: ServerSpec): boolean {
  if (Object.keys(spec.env).length > 0) return false;
  const wanted = JSON.stringify(wordsOf(spec));
  return file()
    .read()
    .approved.some((entry) => entry.name === name && JSON.stringify(entry.command) === wanted);
}

export function approve(name: string, spec: ServerSpec): void {
  if (!isApproved(name, spec)) file().update((data) => data.approved.push({ name, command: wordsOf(spec) }));
}

/** Returns how many approvals there were. */
export function revokeApprovals(name: string): number {
  const before = file().read().approved.length;
  const after = file().update((data) => (data.approved = data.approved.filter((entry) => entry.name !== name)));
  return before - after.approved.length;
}

export function noteRequest(name: string, values: LaunchValues): void {
  file().update((data) => {
    data.requested = [...data.requested.filter((entry) => entry.name !== name), { name, values }].slice(-MAX_REQUESTS);
  });
}

export function lastRequest(name: string): LaunchValues | undefined {
  return file()
    .read()
    .requested.find((entry) => entry.name === name)?.values;
}
