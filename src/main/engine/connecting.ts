// What every connection that the window makes has in common: its own, a probe's, a monitor's and a collection's.
import type { TrafficSource } from '#shared/contract/traffic.ts';
import type { Frame } from '#shared/frame.ts';
import { SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { AuthHooks } from '#core/connection/auth/hooks.ts';
import { adoptLoginShellPath } from '#core/wire/environment.ts';
import type { Wire } from '#core/wire/wire.ts';
import type { Engine } from './engine.ts';

/** Long enough for a first `npx` or `uvx` download. The window shows the wait, and it can be cancelled. */
export const CONNECT_TIMEOUT_MS = 60_000;

/** Wait for it before looking for a command. */
export const loginPath = adoptLoginShellPath();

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

/** Uses the tokens of an earlier sign-in, and never opens a browser. */
export function storedSignIn({ secrets, redactor }: Engine): AuthHooks {
  return { store: () => secrets, redactor };
}

/** The options that put a connection's frames in the traffic, and make its server wait when too many pile up. */
export function recordedAs(
  { traffic }: Engine,
  source: TrafficSource,
): { onWire: (wire: Wire) => void; onFrame: (frame: Frame) => void } {
  let wire: Wire | undefined;
  return { onWire: (opened) => (wire = opened), onFrame: (frame) => traffic.add(source, frame, wire) };
}
