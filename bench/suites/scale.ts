// Ten times the usual size, and a server that never stops writing.
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { ROOT, testServer } from '../../e2e/support/servers.ts';
import type { App } from '../../e2e/support/app.ts';
import { repeat, type Row, timed } from '../measure.ts';
import { type Outcome, type PaintTiming, timeToPaint } from '../page-timing.ts';
import { runElectron } from '../subjects/electron.ts';
import { settle, timeClick, treeMemoryMiB } from '../subjects/subject.ts';
import { withApp } from '../with-app.ts';

const FLOOD_SECONDS = 60;
const TRAFFIC_ROW = '[aria-label=Frames] [role=row]';
const RESPONSE = '[aria-label=Response]';

function painted(work: string, timings: PaintTiming[], goal = ''): Row {
  const stall = `longest stall ${Math.round(Math.max(...timings.map(({ stallMs }) => stallMs)))} ms`;
  return { work, samples: timings.map(({ ms }) => ms), note: [goal, stall].filter(Boolean).join('; ') };
}

const memoryOf = (app: App): number => treeMemoryMiB(app.electron.process().pid);

function invoke(page: Page, service: string, method: string, input?: unknown): Promise<string> {
  return page.evaluate(`window.sonde.invoke('${service}', '${method}', ${JSON.stringify(JSON.stringify(input))})`);
}

async function manyTools(app: App): Promise<Row[]> {
  const page = await app.launchWith({ raw: testServer('raw', '--tools', '50000') });
  await settle();
  const connect = await timeClick(app.button('Connect'), { selector: '[role=option]', text: 'mirror' });
  await page.getByRole('searchbox', { name: 'Filter tools' }).focus();
  const keys = await repeat(5, async (index) => {
    await settle();
    return timeToPaint(page, {}, () => page.keyboard.press('tool_'.charAt(index)));
  });
  return [
    painted('Connect to list shown, 50,000 tools', [connect]),
    painted('A keystroke in the filter, 50,000 tools', keys),
  ];
}

async function millionFrames(app: App): Promise<Row[]> {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  const search = app.traffic.getByRole('searchbox');
  await search.fill('is:log');
  const storing = await timed(async () => {
    await app.run('flood', { count: '1000000' });
    await page.getByText('1,000,000 frames', { exact: true }).waitFor({ timeout: 300_000 });
  });
  const filter = async (query: string, outcome: Omit<Outcome, 'selector'>): Promise<PaintTiming> => {
    await search.fill('is:gap');
    await page.getByText('No frame matches.').waitFor();
    return timeToPaint(page, { selector: TRAFFIC_ROW, ...outcome }, () => search.fill(query));
  };
  const recent = await repeat(3, () => filter('is:log', { text: 'flood message 999999' }));
  const oldest = await repeat(3, () => filter('method:initialize', { text: 'initialize' }));
  const text = await repeat(3, () => filter('"message 123456"', { text: 'flood message 123456' }));
  await search.fill('is:log');
  await page.getByText('1,000,000 frames', { exact: true }).waitFor();
  const scrolls = await repeat(4, async (round) => {
    const [key, shown] = round % 2 === 0 ? ['Home', 'flood message 0'] : ['End', 'flood message 999999'];
    const timing = await timeToPaint(page, { selector: TRAFFIC_ROW, text: shown }, () =>
      app.traffic.getByRole('grid').press(key),
    );
    // The key also opens the frame, which loads the editor.
    await delay(2000);
    return timing;
  });
  await app.electron.close();
  const launches = await repeat(3, async () => {
    const run = await runElectron([ROOT], app.home);
    await run.close();
    return run.launchMs;
  });
  return [
    { work: 'A million notifications, until all are stored', samples: [storing] },
    painted('Filter a million frames, matches among the newest', recent, 'goal 100 ms'),
    painted('Filter a million frames, matches only among the oldest', oldest, 'goal 100 ms'),
    painted('Search the text of a million frames, one old match', text, 'goal 500 ms'),
    painted('Scroll from end to end of a million frames', scrolls, 'goal 100 ms'),
    { work: 'Launch with a million frames stored', samples: launches },
  ];
}

async function manyServers(app: App): Promise<Row[]> {
  const page = await app.launchWith(
    Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`raw-${index}`, testServer('raw')])),
  );
  await app.serverRow('raw-49').waitFor();
  const before = memoryOf(app);
  const { result } = JSON.parse(await invoke(page, 'servers', 'all')) as {
    result: { groups: { servers: { id: string }[] }[] };
  };
  const ids = result.groups.flatMap(({ servers }) => servers.map(({ id }) => id));
  const connecting = await timed(() => Promise.all(ids.map((id) => invoke(page, 'servers', 'connect', { id }))));
  await page.getByText('50 of 50 connected').waitFor();
  await delay(3000);
  return [
    { work: 'Connect 50 servers at once', samples: [connecting], note: 'mostly their own start-up' },
    { work: 'Memory added by 50 connections', samples: [memoryOf(app) - before], unit: 'MiB' },
  ];
}

async function endlessFlood(app: App): Promise<Row[]> {
  await app.launchWith({ loud: testServer('raw'), quiet: testServer('raw') });
  await app.connect('loud');
  await app.run('flood', { count: '1000000000' });
  await app.connect('quiet');
  await app.openTool('echo');
  const memory: number[] = [];
  const calls: PaintTiming[] = [];
  for (const end = performance.now() + FLOOD_SECONDS * 1000; performance.now() < end; await delay(2000)) {
    const message = `call ${calls.length}.`;
    await app.field('message').fill(message);
    calls.push(await timeClick(app.button('Run'), { selector: RESPONSE, text: `ECHO:${message}` }));
    memory.push(memoryOf(app));
  }
  const half = Math.floor(memory.length / 2);
  return [
    painted(`A call to another server during a ${FLOOD_SECONDS} s flood`, calls),
    { work: 'Memory of the whole app, first half of that flood', samples: memory.slice(0, half), unit: 'MiB' },
    { work: 'Memory of the whole app, second half', samples: memory.slice(half), unit: 'MiB' },
  ];
}

export async function suite(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const scenario of [manyTools, millionFrames, manyServers, endlessFlood]) rows.push(...(await withApp(scenario)));
  return rows;
}
