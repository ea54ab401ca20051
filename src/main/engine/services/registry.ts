import type { RegistryRecord } from '#core/discovery/registry/record.ts';
import { describeServer, Registry } from '#core/discovery/registry/registry.ts';
import { saveOnce } from '#core/discovery/registry/save.ts';
import { launchForPerson, launchLine, START_TIMEOUT_MS } from '#core/discovery/registry/start.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import type { Handlers } from '#shared/contract/index.ts';
import type { LaunchChoice } from '#shared/contract/registry.ts';
import { SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { Engine } from '../engine.ts';

const MAX_MATCHES = 50;
/** The window shows what has arrived, and searches again when the sync ends. */
const SYNC_WAIT_MS = 500;

const OUT_OF_DATE = {
  code: 'record-changed',
  message: "The server's record has changed since it was shown.",
  fix: 'Choose it again.',
};

export function service(engine: Engine): Handlers<'registry'> {
  const registry = new Registry((status) => engine.emit('registry.status', status));
  /** As they were shown, so that what is approved is what was read. */
  const records = new Map<string, RegistryRecord>();
  engine.onShutDown(() => registry.stop());

  function build({ name, option, values }: LaunchChoice): { spec: ServerSpec; line: string } {
    const record = records.get(name);
    if (!record) throw new SondeError(OUT_OF_DATE);
    const spec = launchForPerson(record, option, values);
    return { spec, line: launchLine(Redactor.forServers([spec]).redactValue(spec)) };
  }

  return {
    search: (query) => registry.search(query, MAX_MATCHES, { waitMs: SYNC_WAIT_MS }),
    stopSync: () => registry.stop(),
    async lookUp(name) {
      const record = await registry.lookUp(name);
      records.set(name, record);
      return describeServer(record);
    },
    preview: (choice) => build(choice).line,
    async add({ approved, ...choice }) {
      const { spec, line } = build(choice);
      if (line !== approved) throw new SondeError(OUT_OF_DATE);
      const timeoutMs = spec.url ? undefined : START_TIMEOUT_MS;
      const { id } = await saveOnce(engine.workspace, { ...spec, options: { ...spec.options, timeoutMs } });
      await engine.servers.refresh();
      return id;
    },
  };
}
