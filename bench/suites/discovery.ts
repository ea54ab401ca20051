import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withConnection } from '#core/connection/connection.ts';
import { KnownCatalogs } from '#core/discovery/known-catalogs.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { jsonObject } from '#shared/json-text.ts';
import { serverSpec } from '#shared/server.ts';
import { npmServer, startRegistry } from '../../e2e/servers/registry.ts';
import { commandLine, homeEnv, ROOT, scratchFolder, sonde, testServer } from '../../e2e/support/servers.ts';
import { repeat, type Row, type Suite, timed } from '../measure.ts';

const SLOW_SERVER = testServer('raw', '--delay', '1000');
const RECORDS = 50_000;
const WORDS = (
  'read write search list create files issues database postgres weather forecast browser calendar email notes pdf image ' +
  'convert translate deploy cluster logs metrics payments invoices maps routes music video tickets documents query'
).split(' ');
const QUERIES = [
  'weather',
  'postgres database queries',
  'I need a tool to convert pdf documents to images and email them',
  'zeppelin',
  'e',
];

/** The same every run. Each word is in about a third of the descriptions, which is the slow case for a search. */
function phrase(seed: number, length: number): string[] {
  let state = seed + 1;
  return Array.from({ length }, () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length] ?? '');
}

/** Starts the same servers with nothing of Sonde's, and waits for one answer from each. */
async function pingAll(count: number): Promise<void> {
  const ping = async (): Promise<void> => {
    const child = spawn(SLOW_SERVER.command, SLOW_SERVER.args);
    child.stdin.end('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
    await once(child.stdout.resume(), 'end');
  };
  await Promise.all(Array.from({ length: count }, ping));
}

async function commandRows(config: string, env: Record<string, string>): Promise<Row[]> {
  const discover = (count: number, ...target: string[]): Promise<number[]> =>
    repeat(3, () =>
      timed(async () => {
        const { status, stdout } = await sonde(['discover', ...target, '--json'], { env });
        assert.deepEqual([status, JSON.parse(stdout).length], [0, count]);
      }),
    );
  return [
    {
      work: '`sonde discover`, 20 servers that each wait 1 s',
      samples: await discover(20, '--config', config),
      floor: await repeat(3, () => timed(() => pingAll(20))),
      note: 'goal: under 3 s',
    },
    {
      work: '`sonde discover`, 5,000 tools',
      samples: await discover(1, '--server', commandLine(testServer('raw', '--tools', '5000'))),
    },
    {
      work: '`sonde registry sync`, 50,000 records on loopback',
      samples: [await timed(async () => assert.match((await sonde(['registry', 'sync'], { env })).stdout, /50,000/))],
    },
    {
      work: '`sonde registry search`, 50,000 records, from start to exit',
      samples: await repeat(3, () =>
        timed(async () => assert.match((await sonde(['registry', 'search', 'weather'], { env })).stdout, /weather/)),
      ),
    },
  ];
}

function agentRows(configPath: string, env: Record<string, string>): Promise<Row[]> {
  const spec = serverSpec({
    name: 'sonde',
    command: process.execPath,
    args: [join(ROOT, 'bin/sonde.mjs'), 'mcp'],
    env,
  });
  const started = performance.now();
  return withConnection(spec, {}, async (connection) => {
    await connection.list('tools');
    const ready = performance.now() - started;
    async function call(name: string, args: object, expected: RegExp): Promise<number> {
      const reply = await connection.request(
        'tools/call',
        jsonObject({ name: `"${name}"`, arguments: JSON.stringify(args) }),
      );
      assert.match(reply.text, expected);
      return reply.latencyMs;
    }
    const search = (round: number): Promise<number> =>
      call('registry_sync', { query: QUERIES[round % QUERIES.length] }, /"servers":50000/);
    return [
      { work: '`sonde mcp`, from start to its tool list', samples: [ready] },
      { work: '`registry_sync`, 50,000 records, first call', samples: [await search(0)] },
      {
        work: '`registry_sync`, 50,000 records, once loaded',
        samples: await repeat(20, search),
        note: 'goal: under 50 ms',
      },
      {
        work: '`discoverMCPCapabilities`, 20 servers that each wait 1 s',
        samples: await repeat(3, () =>
          call('discoverMCPCapabilities', { configPath }, /"serverName":"slow-19","serverInfo":\{/),
        ),
        note: 'goal: under 3 s',
      },
    ];
  });
}

async function paletteRow(): Promise<Row> {
  const known = new KnownCatalogs(assert.ifError);
  const servers = Array.from({ length: 10 }, (_, index) => ({ id: `s${index}`, name: `server-${index}` }));
  const entries = Array.from({ length: 5000 }, (_, index) => ({
    key: `${phrase(index, 2).join('_')}_${index}`,
    value: { description: phrase(index + 7, 14).join(' ') },
    text: '',
    frameId: 0,
  }));
  for (const { id } of servers) known.remember(id, { tools: { entries, pages: 1 } }, new Redactor());
  const search = (round: number): void =>
    assert.equal(known.search('read files'.slice(0, round + 1), servers, 40).length, 40);
  return {
    work: "The palette's search of 50,000 tools, for each key, in the engine",
    samples: await repeat(10, (round) => timed(() => search(round))),
  };
}

export const suite: Suite = async () => {
  const home = scratchFolder();
  const records = Array.from({ length: RECORDS }, (_, index) =>
    npmServer(`io.github.user${index}/${phrase(index, 2).join('-')}`, phrase(index + 7, 14).join(' ')),
  );
  const registry = await startRegistry(records);
  const env = { ...homeEnv(home), SONDE_REGISTRY_URL: registry.url };
  const config = join(home, 'mcp.json');
  writeFileSync(
    config,
    JSON.stringify({
      mcpServers: Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`slow-${index}`, SLOW_SERVER])),
    }),
  );
  try {
    return [...(await commandRows(config, env)), ...(await agentRows(config, env)), await paletteRow()];
  } finally {
    registry.close();
    rmSync(home, { recursive: true, force: true });
  }
};
