import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandLine, homeEnv, npmServer, scratchFolder, sonde, testServer } from '../../e2e/support/servers.ts';
import { median, repeat, timed, type Row, type Suite } from '../measure.ts';
import { timeToPaint } from '../page-timing.ts';
import { withApp } from '../with-app.ts';

type Entry = ReturnType<typeof testServer>;

const ROUNDS = 7;
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'floor', version: '1' } },
};
const LARGE = testServer('raw', '--tools', '5000');

/** From the spawn to the answer to the handshake, with nothing of Sonde's in it. */
async function startUp({ command, args }: Entry): Promise<number> {
  const started = performance.now();
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  child.stdin.write(`${JSON.stringify(INITIALIZE)}\n`);
  await once(child.stdout, 'data');
  const took = performance.now() - started;
  child.kill();
  await once(child, 'exit');
  return took;
}

async function run(args: string[], expected: RegExp): Promise<string> {
  const { stdout, stderr } = await sonde(args, { env: homeEnv(scratchFolder()) });
  if (!expected.test(stdout)) throw new Error(`sonde ${args[0]} did not print ${expected}: ${stderr}`);
  return stdout;
}

async function probeRow(name: string, entry: Entry, expected: RegExp, goal: string): Promise<Row> {
  const pairs = await repeat(ROUNDS, async () => ({
    own: await timed(() => run(['probe', '--server', commandLine(entry)], expected)),
    floor: await startUp(entry),
  }));
  const [samples, floor] = [pairs.map(({ own }) => own), pairs.map((pair) => pair.floor)];
  return {
    work: `sonde probe, ${name}`,
    samples,
    floor,
    note: `${Math.round(median(samples) - median(floor))} ms over its start-up; goal ${goal}`,
  };
}

async function diffRow(): Promise<Row> {
  const [before, after] = ['old.json', 'new.json'].map((name) => join(scratchFolder(), name)) as [string, string];
  const text = await run(['snapshot', '--server', commandLine(LARGE)], /tool_04999/);
  writeFileSync(before, text);
  writeFileSync(after, text.replaceAll('"maximum": 100', '"maximum": 50'));
  const samples = await repeat(3, () => timed(() => run(['diff', before, after], /5,000 changes/)));
  return { work: 'sonde diff, 5,000 tools that all changed', samples };
}

function windowRows(): Promise<Row[]> {
  return withApp(async (app) => {
    const page = await app.launchWith({ large: LARGE });
    const scored = await timeToPaint(page, { selector: '[title="Health score"]' }, () => app.button('Connect').click());
    const shown = await timeToPaint(page, { selector: '[aria-label="Findings"] [role=option]' }, () =>
      app.showTab('Health'),
    );
    return Object.entries({ 'Connect to the score': scored, 'Opening the Health tab': shown }).map(
      ([work, { ms, stallMs }]) => ({
        work: `${work}, 5,000 tools`,
        samples: [ms],
        note: `longest stall ${Math.round(stallMs)} ms`,
      }),
    );
  });
}

export const suite: Suite = async () => [
  await probeRow('server-memory', npmServer('memory'), /100\/100/, '400 ms'),
  await probeRow('a server with no SDK', testServer('patient'), /100\/100/, '400 ms'),
  await probeRow('5,000 tools', LARGE, /5,011 tools/, '3 s in all'),
  await diffRow(),
  ...(await windowRows()),
];
