import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { captureHeader, captureLine } from '#core/capture/format.ts';
import { homeEnv, ROOT, scratchFolder, sonde, testServer } from '../../e2e/support/servers.ts';
import { median, repeat, type Row, type Suite, timed } from '../measure.ts';
import { timeToPaint } from '../page-timing.ts';
import { withApp } from '../with-app.ts';

const BIN = join(ROOT, 'bin/sonde.mjs');
const FRAMES = 1_000_000;
const REQUESTS = 1000;

const echo = (id: number, message: string): string =>
  JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'echo', arguments: { message } } });

/** Each round trip of one call after another, as a client sees it. */
async function roundTrips(args: string[], times: number, message: string): Promise<number[]> {
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const samples = await repeat(times + 1, (id) =>
    timed(async () => {
      child.stdin.write(`${echo(id, message)}\n`);
      if (!String((await replies.next()).value).includes('ECHO:')) throw new Error('The call failed.');
    }),
  );
  child.stdin.end();
  await once(child, 'exit');
  return samples.slice(1);
}

async function tapRows(folder: string): Promise<Row[]> {
  const server = testServer('raw').args;
  const rows: Row[] = [];
  for (const [size, times, message] of [
    ['a short message', 3000, 'hello'],
    ['100 kB each way', 300, 'word '.repeat(20_000)],
  ] as const) {
    const floor = await roundTrips(server, times, message);
    const samples = await roundTrips([BIN, 'tap', '--home', folder, '--', process.execPath, ...server], times, message);
    rows.push({
      work: `Round trip through the tap, ${size}`,
      samples,
      floor,
      note: `adds ${(median(samples) - median(floor)).toFixed(2)} ms${message.length < 100 ? '; goal under 1 ms' : ''}`,
    });
  }
  return rows;
}

async function runRows(folder: string): Promise<Row[]> {
  const path = join(folder, 'bench.sonde.json');
  const requests = Array.from({ length: REQUESTS }, (_, index) => ({
    tool: 'echo',
    arguments: { message: `{{word}} ${index}` },
    expect: [{ path: '$.content[0].text', equals: `ECHO:hello ${index}` }],
  }));
  writeFileSync(
    path,
    JSON.stringify({ version: 1, servers: { raw: testServer('raw') }, variables: { word: 'hello' }, requests }),
  );
  const run = async (): Promise<void> => {
    if ((await sonde(['run', path], { env: homeEnv(folder) })).status !== 0) throw new Error('The collection failed.');
  };
  const floor = await repeat(3, () => timed(() => roundTrips(testServer('raw').args, REQUESTS, 'hello')));
  const samples = await repeat(3, () => timed(run));
  const { ms, stallMs } = await withApp(async (app) => {
    const page = await app.launch({ args: [path] });
    await app.button('Run all').click();
    return timeToPaint(page, { selector: 'output', text: '1,000 passed' }, () => app.button('Start and run').click());
  });
  return [
    { work: '`sonde run`, 1,000 requests with assertions', samples, floor },
    {
      work: 'The same collection in the window',
      samples: [ms],
      floor,
      note: `longest stall ${Math.round(stallMs)} ms`,
    },
  ];
}

/** Requests, logs and responses in turn. */
function* captureChunks(): Generator<string> {
  let chunk = captureHeader();
  for (let id = 0; id < FRAMES / 4; id++) {
    const frames = [
      { direction: 'out', kind: 'request', text: echo(id, `message ${id}`) },
      {
        direction: 'in',
        kind: 'notification',
        text: JSON.stringify({
          jsonrpc: '2.0',
          method: 'notifications/message',
          params: { level: 'info', data: `working on ${id}` },
        }),
      },
      { direction: 'in', kind: 'stderr', text: `handled ${id}` },
      {
        direction: 'in',
        kind: 'response',
        text: JSON.stringify({
          jsonrpc: '2.0',
          id,
          result: { content: [{ type: 'text', text: `ECHO:message ${id}` }] },
        }),
      },
    ] as const;
    for (const [step, frame] of frames.entries())
      chunk += captureLine('bench', { ...frame, time: 1.8e12 + id * 4 + step });
    if (id % 1000 !== 999) continue;
    yield chunk;
    chunk = '';
  }
}

async function captureRows(folder: string): Promise<Row[]> {
  const path = join(folder, 'million.jsonl');
  await pipeline(captureChunks, createWriteStream(path));
  return withApp(async (app) => {
    const page = await app.launch();
    await page.evaluate(
      `window.steps = new Set(); setInterval(() => steps.add(document.querySelector('progress')?.value), 100)`,
    );
    const { ms, stallMs } = await timeToPaint(page, { selector: '[role=option]', text: '1,000,000 frames' }, () =>
      app.drop(path),
    );
    const steps = await page.evaluate<number>('steps.size - 1');
    return [
      { work: 'Open a capture of 1,000,000 frames', samples: [ms], note: `the progress bar moved ${steps} times` },
      { work: 'Longest stall of the window meanwhile', samples: [stallMs] },
    ];
  });
}

export const suite: Suite = async () => {
  const folder = scratchFolder();
  try {
    return [...(await tapRows(folder)), ...(await runRows(folder)), ...(await captureRows(folder))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
};
