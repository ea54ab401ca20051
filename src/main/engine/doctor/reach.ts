import { SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { ConnectOptions } from '#core/connection/connection.ts';
import type { Engine } from '../engine.ts';

/** The spec as Connect would start it. */
export async function resolvedSpec({ servers }: Engine, id: string): Promise<ServerSpec> {
  const { spec, missing } = await servers.live(id).resolve();
  if (missing.length === 0) return spec;
  throw new SondeError({
    code: 'missing-values',
    message: `"${spec.name}" needs a value for ${missing.map(({ name }) => name).join(', ')}.`,
    fix: 'Connect to it once, which asks for the value.',
  });
}

/** A probe uses the tokens of an earlier sign-in, and never opens a browser. */
export function probeOptions({ secrets, redactor }: Engine, spec: ServerSpec): ConnectOptions {
  return { timeoutMs: spec.options?.timeoutMs, auth: { store: async () => secrets, redactor } };
}
