// The headline table. With --peer the official Inspector does the same work, round by round.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '#shared/format.ts';
import { ROOT, scratchFolder, testServer } from '../../e2e/support/servers.ts';
import { median, repeat, type Row, timed } from '../measure.ts';
import { type PaintTiming, timeToPaint } from '../page-timing.ts';
import { runElectron } from '../subjects/electron.ts';
import { inspectorEnv, installInspector, openInspector, type Peer } from '../subjects/inspector.ts';
import { openSonde } from '../subjects/sonde.ts';
import { settle, type Subject } from '../subjects/subject.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);
const FRAME_MS = 1000 / 60;
const FLOOD = 100_000;
const BARE_CLIENT = join(ROOT, 'bench/floor/bare-client.mjs');
const [LAUNCH, STALL, IDLE_MEMORY, FLOOD_MEMORY] = [
  'Launch to a usable window',
  'Longest stall of the window, in any row',
  'Memory above the floor, idle',
  'Memory above the floor, after the flood',
];

type Column = 'samples' | 'floor' | 'peer';
type Note = (work: string, value: number | PaintTiming) => void;

interface Scenario {
  tools: number;
  drive(subject: Subject, note: Note): Promise<void>;
  floor(note: Note): void;
  /** The Inspector loses its connection on this one. */
  sondeOnly?: boolean;
}

const server = (tools: number): { command: string; args: string[] } => testServer('raw', '--tools', String(tools));

function bareExchange(tools: number, method: string, params: object = {}): { fromSpawnMs: number; requestMs: number } {
  const { command, args } = server(tools);
  return JSON.parse(
    execFileSync(process.execPath, [BARE_CLIENT, method, JSON.stringify(params), command, ...args], {
      encoding: 'utf8',
    }),
  );
}

const bareCall = (name: string, args: object): number =>
  bareExchange(0, 'tools/call', { name, arguments: args }).requestMs + FRAME_MS;

function browsing(tools: number): Scenario {
  const [connect, run, key] = ['Connect to list shown', 'Run to result painted', 'A keystroke in the filter'].map(
    (work) => `${work}, ${formatCount(tools)} tools`,
  ) as [string, string, string];
  return {
    tools,
    async drive(subject, note) {
      note(LAUNCH, subject.launchMs);
      note(IDLE_MEMORY, subject.memoryMiB());
      note(connect, await subject.connect('mirror'));
      await settle();
      for (const message of ['one', 'two', 'three']) {
        await subject.choose('echo', { message });
        note(run, await subject.run(`ECHO:${message}`));
        await settle();
      }
      if (tools < 1000) return;
      await subject.filter.focus();
      for (const letter of 'to') {
        await settle();
        note(key, await timeToPaint(subject.page, {}, () => subject.page.keyboard.press(letter)));
      }
    },
    floor(note) {
      note(connect, bareExchange(tools, 'tools/list').fromSpawnMs + FRAME_MS);
      note(run, bareCall('echo', { message: 'one' }));
      if (tools >= 1000) note(key, FRAME_MS);
    },
  };
}

const FLOOD_WORK = `${formatCount(FLOOD)} notifications, until the result shows`;
const flood: Scenario = {
  tools: 10,
  async drive(subject, note) {
    await subject.connect('mirror');
    await subject.choose('flood', { count: String(FLOOD) });
    note(FLOOD_WORK, await subject.run('FLOOD_DONE'));
    await repeat(4, settle);
    note(FLOOD_MEMORY, subject.memoryMiB());
    const search = subject.page.getByRole('searchbox', { name: 'Search traffic' });
    // Only Sonde has this box. The run fails unless it kept every frame.
    if ((await search.count()) === 0) return;
    await search.fill('is:log');
    await subject.page.getByText(`${formatCount(FLOOD)} frames`, { exact: true }).waitFor();
  },
  floor: (note) => note(FLOOD_WORK, bareCall('flood', { count: FLOOD })),
};

function largeResult(megabytes: number, kind: string): Scenario {
  const work = `A ${megabytes} MB result, ${kind === 'json' ? 'JSON' : kind}`;
  return {
    tools: 10,
    sondeOnly: megabytes > 10,
    async drive(subject, note) {
      await subject.connect('mirror');
      await subject.choose('big', { megabytes: String(megabytes), kind });
      note(work, await subject.run('BIG_DONE'));
    },
    floor: (note) => note(work, bareCall('big', { megabytes, kind })),
  };
}

const SCENARIOS = [
  browsing(10),
  browsing(5000),
  flood,
  largeResult(10, 'text'),
  largeResult(10, 'json'),
  largeResult(50, 'text'),
];

function writeConfig(home: string, tools: number): string {
  writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers: { raw: server(tools) } }));
  return join(home, 'mcp.json');
}

async function timeCommands(peer: Peer | undefined, noteIn: (column: Column) => Note): Promise<void> {
  const work = 'A call from the command line';
  const home = scratchFolder();
  const config = writeConfig(home, 10);
  const { command, args } = server(10);
  // All three run on one Node, since the Inspector needs a newer one than the project does.
  const time = (words: string[], env = process.env): Promise<number> =>
    timed(() => execFileSync(peer?.node ?? process.execPath, words, { env, stdio: 'pipe' }));
  for (let round = 0; round < 3 * ROUNDS; round++) {
    noteIn('samples')(
      work,
      await time([join(ROOT, 'bin/sonde.mjs'), 'call', 'echo', '--config', config, '--arg', 'message=hi']),
    );
    noteIn('floor')(
      work,
      await time([BARE_CLIENT, 'tools/call', '{"name":"echo","arguments":{"message":"hi"}}', command, ...args]),
    );
    const call = [
      '--cli',
      '--config',
      config,
      '--server',
      'raw',
      '--method',
      'tools/call',
      '--tool-name',
      'echo',
      '--tool-arg',
      'message=hi',
    ];
    if (peer) noteIn('peer')(work, await time([peer.launcher, ...call], inspectorEnv(peer, home)));
  }
}

export async function suite(): Promise<Row[]> {
  const peer = process.argv.includes('--peer') ? installInspector() : undefined;
  const rows = new Map<string, Row>();
  const stalls = { samples: 0, floor: 0, peer: 0 };
  const noteIn =
    (column: Column): Note =>
    (work, value) => {
      const row = rows.get(work) ?? { work, samples: [], unit: work.startsWith('Memory') ? 'MiB' : 'ms' };
      rows.set(work, row);
      (row[column] ??= []).push(typeof value === 'number' ? value : value.ms);
      if (typeof value !== 'number') stalls[column] = Math.max(stalls[column], value.stallMs);
      if (process.env.BENCH_TRACE) console.error(column, work, value);
    };

  for (let round = 0; round < ROUNDS; round++) {
    const empty = await repeat(2, async () => {
      const app = await runElectron([join(ROOT, 'bench/floor/empty-app.mjs')], scratchFolder());
      noteIn('floor')(LAUNCH, app.launchMs);
      const memory = app.memoryMiB();
      await app.close();
      return memory;
    });
    for (const scenario of SCENARIOS) {
      const home = scratchFolder();
      const config = writeConfig(home, scenario.tools);
      const subjects: [Column, () => Promise<Subject>][] = [['samples', () => openSonde(config, home, median(empty))]];
      if (peer && !scenario.sondeOnly) subjects.push(['peer', () => openInspector(peer, config, home)]);
      for (const [column, open] of subjects) {
        const subject = await open();
        await scenario.drive(subject, noteIn(column)).finally(() => subject.close());
      }
      scenario.floor(noteIn('floor'));
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    }
    noteIn('samples')(STALL, stalls.samples);
    if (peer) noteIn('peer')(STALL, stalls.peer);
    stalls.samples = stalls.peer = 0;
  }
  await timeCommands(peer, noteIn);
  return [...rows.values()];
}
