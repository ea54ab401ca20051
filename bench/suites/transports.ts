// Each transport through `Connection.request`, with every frame recorded, against a bare script.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { formatCount } from '#shared/format.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { withConnection } from '#core/connection/connection.ts';
import { ROOT } from '../../e2e/support/servers.ts';
import { repeat, type Row, timed } from '../measure.ts';
import { openBare } from '../transports/bare.ts';

const SERVER = ['--import', 'tsx', join(ROOT, 'bench/transports/server.ts')];
const TRANSPORTS = {
  stdio: 'stdio',
  modern: 'Streamable HTTP, 2026',
  session: 'Streamable HTTP, 2025',
  sse: 'HTTP+SSE',
};

interface Work {
  title: string;
  method: string;
  params: object;
  rounds: number;
  /** How many messages must arrive. */
  messages: number;
}

const read = (megabytes: number, rounds: number): Work => ({
  title: `A resource read of ${megabytes} MB`,
  method: 'resources/read',
  params: { uri: `bytes:${megabytes * 1e6}` },
  rounds,
  messages: 1,
});
const call = (logs: number, rounds: number): Work => ({
  title: logs === 0 ? 'A call' : `A streamed reply of ${formatCount(logs)} logs`,
  method: 'tools/call',
  params: { name: 'work', arguments: { logs } },
  rounds,
  messages: logs + 1,
});
const WORK = [call(0, 300), read(1, 15), read(10, 5), call(10_000, 7), call(100_000, 3)];

async function measure(spec: ServerSpec, label: string): Promise<Row[]> {
  const bare = await openBare(spec);
  let received = 0;
  const onFrame = ({ kind }: { kind: string }): void =>
    void (received += kind === 'response' || kind === 'notification' ? 1 : 0);
  const rows: Row[] = [];
  await withConnection(spec, { onFrame }, async (connection) => {
    for (const { title, method, params, rounds, messages } of WORK) {
      const pair = async (): Promise<[number, number]> => [
        await timed(() => connection.request(method, JSON.stringify(params))),
        await timed(() => bare.request(method, params)),
      ];
      await pair();
      received = 0;
      const pairs = await repeat(rounds, pair);
      if (received !== rounds * messages) throw new Error(`${title} over ${label} recorded ${received} messages.`);
      rows.push({
        work: `${title}, ${label}`,
        samples: pairs.map(([own]) => own),
        floor: pairs.map(([, floor]) => floor),
      });
    }
  }).finally(bare.close);
  return rows;
}

export async function suite(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [kind, label] of Object.entries(TRANSPORTS)) {
    const local = serverSpec({ name: kind, command: process.execPath, args: [...SERVER, kind], cwd: ROOT });
    if (kind === 'stdio') {
      rows.push(...(await measure(local, label)));
      continue;
    }
    const server = spawn(process.execPath, local.args, { stdio: ['pipe', 'pipe', 'inherit'] });
    const url = String((await once(server.stdout, 'data'))[0]).trim();
    const spec = serverSpec({ name: kind, url, transport: kind === 'sse' ? 'sse' : 'http' });
    rows.push(...(await measure(spec, label).finally(() => server.stdin.end())));
  }
  return rows;
}
