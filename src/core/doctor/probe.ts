import { setTimeout as delay } from 'node:timers/promises';
import { CLIENT_IDS } from '#shared/config/client-names.ts';
import type { ProbeReport } from '#shared/doctor/report.ts';
import type { Frame } from '#shared/frame.ts';
import { problemOf } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { Redactor } from '../secrets/redactor.ts';
import { neighbourOf, unreached, type Observation } from './observation.ts';
import { observe, type ObserveOptions } from './observe.ts';
import { paced } from './pace.ts';

export interface ProbeOptions extends ObserveOptions {
  /** Turns a spec as written into one that can start, such as by expanding its variables. None by default. */
  resolve?: (spec: ServerSpec) => ServerSpec | Promise<ServerSpec>;
  /** It learns each server's secrets, and the reports hold none of them. */
  redactor?: Redactor;
  /** The clients to write configs for. All by default. */
  configsFor?: string[];
}

const WARM_UP_PAUSE_MS = 3;

/** Ready to paste, by client id. A client whose format cannot hold this server is left out. */
export async function clientConfigs(
  spec: ServerSpec,
  redactor: Redactor,
  clients: string[] = CLIENT_IDS,
): Promise<Record<string, string>> {
  const { exportConfig } = await import('../config/export.ts');
  const exported = await Promise.allSettled(
    clients.map((client) => exportConfig([spec], client, { placeholders: true })),
  );
  return Object.fromEntries(
    exported.flatMap((each) =>
      each.status === 'fulfilled' ? [[each.value.client, redactor.redact(each.value.text)]] : [],
    ),
  );
}

/** A spec that cannot be resolved is a server that cannot be reached, and hides no other. */
export function resolveAndObserve(spec: ServerSpec, redactor: Redactor, options: ProbeOptions): Promise<Observation> {
  return paced(spec.transport, async () => {
    let resolved: ServerSpec;
    try {
      resolved = (await options.resolve?.(spec)) ?? spec;
    } catch (error) {
      return unreached(spec, problemOf(error));
    }
    redactor.addServer(resolved);
    return observe(resolved, options);
  });
}

/**
 * Loads what judging needs while a lone server starts up. It works in short steps, and stops at the server's first
 * answer, so that little of Sonde's time is counted as the server's.
 */
function warmUpDuringStart(spec: ServerSpec, { configsFor }: ProbeOptions): (frame: Frame) => void {
  const steps = [
    () => import('./examine.ts'),
    async () => (await import('./meta-schemas.ts')).metaViolations({}, '2020-12'),
    () => clientConfigs(spec, new Redactor(), configsFor),
  ];
  let state: 'new' | 'waiting' | 'answered' = 'new';
  const run = async (): Promise<void> => {
    for (const step of steps) if (await delay(WARM_UP_PAUSE_MS).then(() => state === 'waiting')) await step();
  };
  return ({ kind }) => {
    if (kind === 'response') state = 'answered';
    else if (kind === 'request' && state === 'new') {
      state = 'waiting';
      void run();
    }
  };
}

/** Probes servers side by side, each on a connection of its own. Only cancelling throws. */
export async function probeServers(specs: ServerSpec[], options: ProbeOptions = {}): Promise<ProbeReport[]> {
  const { redactor = new Redactor() } = options;
  const warmUp =
    specs.length === 1 && specs[0]?.transport === 'stdio' ? warmUpDuringStart(specs[0], options) : undefined;
  const onFrame: ProbeOptions['onFrame'] = (frame) => {
    warmUp?.(frame);
    options.onFrame?.(frame);
  };
  const observations = await Promise.all(
    specs.map((spec) => resolveAndObserve(spec, redactor, { ...options, onFrame })),
  );
  const { examine } = await import('./examine.ts');
  const neighbours = observations.map(({ serverName, catalog }) => neighbourOf(serverName, catalog.tools));
  return Promise.all(
    observations.map(async (observation, index) => ({
      ...examine(observation, redactor, neighbours.toSpliced(index, 1)),
      configs: await clientConfigs(specs[index] as ServerSpec, redactor, options.configsFor),
    })),
  );
}
