import { Client, type StandardSchemaV1 } from '@modelcontextprotocol/client';
import { type Revision, REVISIONS } from '#shared/server.ts';
import type { ClientFeatures } from './client-features/features.ts';

export { preloadSchemas } from '@modelcontextprotocol/client';

/** How long a stdio server may stay silent on the probe before `initialize` follows it. */
const STDIO_PROBE_MS = 1000;

/** `Client` checks nothing for Sonde: replies are read from the recorder. */
export const ANY_RESULT: StandardSchemaV1 = {
  '~standard': { version: 1, vendor: 'sonde', validate: (value) => ({ value }) },
};

/** The longest delay that a timer takes, about 24 days. The SDK has no way to say "no limit". */
export const NO_TIMEOUT = 2 ** 31 - 1;

export function createClient(
  { info, capabilities }: ClientFeatures,
  revision: Revision | undefined,
  isStdio: boolean,
): Client {
  const isModern = revision === REVISIONS[0];
  return new Client(info, {
    capabilities,
    // The default logger writes to stdout, which belongs to results.
    logger: {},
    supportedProtocolVersions: revision && !isModern ? [revision] : undefined,
    versionNegotiation: revision
      ? { mode: isModern ? { pin: revision } : 'legacy' }
      : { mode: 'auto', probe: isStdio ? { timeoutMs: STDIO_PROBE_MS } : {} },
  });
}
