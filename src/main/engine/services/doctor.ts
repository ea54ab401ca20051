import { open, writeFile } from 'node:fs/promises';
import type { Handlers } from '#shared/contract/index.ts';
import type { ProbeReport } from '#shared/doctor/report.ts';
import { runApart } from '#core/doctor/worker.ts';
import { patientsOf } from '../doctor/patient.ts';
import type { Engine } from '../engine.ts';

const SNAPSHOT_START = /^\W*version\W+\d+\W+server\W+capabilities/;

async function startsLikeSnapshot(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(400)).finally(() => file.close());
  // Without its zero bytes, UTF-16 reads the same.
  return SNAPSHOT_START.test(buffer.toString('latin1').replaceAll('\0', ''));
}

export function service(engine: Engine): Handlers<'doctor'> {
  const { workspace, host, redactor } = engine;
  const { all, get } = engine.part(patientsOf);

  async function save(id: string, suffix: string, text: string): Promise<boolean> {
    const { name } = (await workspace.server(id)).spec;
    const path = await host.pickSavePath(`${name.replace(/[^\p{L}\d.-]+/gu, '-')}${suffix}`);
    if (path) await writeFile(path, text);
    return path !== undefined;
  }

  /** Without the engine's own secrets either, such as the tokens of a sign-in. */
  const reportOf = (id: string): ProbeReport | null =>
    JSON.parse(redactor.redact(JSON.stringify(get(id).report ?? null))) as ProbeReport | null;

  return {
    all: () => Object.fromEntries([...all].map(([id, { health }]) => [id, health])),
    report: reportOf,
    probe: ({ serverId, callReadOnly }) => get(serverId).probe(callReadOnly),
    cancel: (id) => get(id).cancel(),
    async saveReport(id) {
      const report = reportOf(id);
      if (!report) return false;
      const [{ probeHtml }, { clientConfigs }] = await Promise.all([
        import('#core/doctor/html-report.ts'),
        import('#core/doctor/probe.ts'),
      ]);
      const configs = await clientConfigs((await workspace.server(id)).spec, redactor);
      return save(id, '-report.html', probeHtml([{ ...report, configs }]));
    },
    saveSnapshot: async (id) => save(id, '.snapshot.json', await get(id).snapshot()),
    changes: (id) => get(id).changes,
    acceptChanges: (id) => get(id).acceptChanges(),
    isSnapshot: (path) => startsLikeSnapshot(path).catch(() => false),
    compare: async ({ file, with: other }) =>
      runApart('compare', file, 'file' in other ? other : { text: await get(other.serverId).snapshot() }),
  };
}
