import { CLIENT_IDS } from '#shared/config/client-names.ts';
import type { ProbeReport } from '#shared/doctor/report.ts';
import { problemOf } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { Redactor } from '../secrets/redactor.ts';
import type { Neighbour } from './checks/check.ts';
import { unreached, type Observation } from './observation.ts';
import { observe, type ObserveOptions } from './observe.ts';
import { paced } from './pace.ts';

export interface ProbeOptions extends ObserveOptions {
  /** Turns a spec as written into one that can start, such as by expanding its variables. None by default. */
  resolve?: (spec: ServerSpec) => ServerSpec | Promise<ServerSpec>;
  /** It learns each server's secrets, and the reports hold none of them. */
  redactor?: Redactor;
}

/** Ready to paste, by client id. A client whose format cannot hold this server is left out. */
export async function clientConfigs(spec: ServerSpec, redactor: Redactor): Promise<Record<string, string>> {
  const { exportConfig } = await import('../config/export.ts');
  const exported = await Promise.allSettled(
    CLIENT_IDS.map((client) => exportConfig([spec], client, { placeholders: true })),
  );
  return Object.fromEntries(
    exported.flatMap((each) =>
      each.status === 'fulfilled' ? [[each.value.client, redactor.redact(each.value.text)]] : [],
    ),
  );
}

export function neighbourOf({ serverName, catalog }: Pick<Observation, 'serverName' | 'catalog'>): Neighbour {
  return { serverName, toolNames: new Set(catalog.tools.entries.map(({ key }) => key)) };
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

/** Probes servers side by side, each on a connection of its own. Only cancelling throws. */
export async function probeServers(specs: ServerSpec[], options: ProbeOptions = {}): Promise<ProbeReport[]> {
  const { redactor = new Redactor() } = options;
  const observations = await Promise.all(specs.map((spec) => resolveAndObserve(spec, redactor, options)));
  // Loaded only now, or loading the validators would be counted as the servers' own time.
  const { examine } = await import('./examine.ts');
  const neighbours = observations.map(neighbourOf);
  return Promise.all(
    observations.map(async (observation, index) => ({
      ...examine(observation, redactor, neighbours.toSpliced(index, 1)),
      configs: await clientConfigs(specs[index] as ServerSpec, redactor),
    })),
  );
}
