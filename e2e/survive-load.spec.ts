import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../scripts/electron-runtime.ts';
import { type App, expect, test } from './support/app.ts';
import { invoke, notices, serverIds } from './support/engine.ts';
import { attach, launchPlainly } from './support/installed.ts';
import { commandLine, isAlive, readPids, ROOT, sonde, testServer } from './support/servers.ts';

/** For the engine's process and the window's, each at its peak. */
const MEMORY_CAP_MB = 1200;
const endless = testServer('hostile', '--deep', '200000');

/** The heaps after a full collection, in MB, and the open files where the system lists them. */
async function held(app: App) {
  const engine = await app.electron.evaluate(async () => {
    const session = new (process.getBuiltinModule('inspector').Session)();
    session.connect();
    const sessionId = await new Promise<string>((resolve) => {
      session.once('NodeWorker.attachedToWorker', ({ params }) => resolve(params.sessionId));
      session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
    });
    const ask = (method: string) =>
      new Promise<{ usedSize: number }>((resolve) => {
        session.once('NodeWorker.receivedMessageFromWorker', ({ params }) =>
          resolve(JSON.parse(params.message).result),
        );
        session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify({ id: 1, method }) });
      });
    await ask('HeapProfiler.collectGarbage');
    const { usedSize } = await ask('Runtime.getHeapUsage');
    session.disconnect();
    return usedSize;
  });
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize: page } = await devtools.send('Runtime.getHeapUsage');
  const files = process.platform === 'linux' ? readdirSync(`/proc/${app.electron.process().pid}/fd`).length : 0;
  return { engine: engine / 1e6, page: page / 1e6, files };
}

async function peakMemoryMb(app: App) {
  const metrics = await app.electron.evaluate(({ app: electron }) => electron.getAppMetrics());
  const linuxPeak = (pid: number) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return (
    Math.max(
      ...metrics.map(({ pid, memory }) => (process.platform === 'linux' ? linuxPeak(pid) : memory.peakWorkingSetSize)),
    ) / 1000
  );
}

test('200 rounds of connecting, and 50 servers at once, leave no process, file or memory behind', async ({ app }) => {
  test.setTimeout(600_000);
  const pids = join(app.home, 'pids');
  await app.launchWith(
    Object.fromEntries(
      Array.from({ length: 50 }, (_, n) => [`s${n}`, testServer('raw', '--tools', '50', '--pids', pids)]),
    ),
  );
  await app.serverRow('s0').click();
  const ids = Object.values(await serverIds(app));
  const round = async (some: string[]) => {
    await Promise.all(some.map((id) => invoke(app, 'servers.connect', { id })));
    const { states } = await invoke(app, 'servers.all');
    expect(some.map((id) => states[id].lists.tools?.count)).toEqual(some.map(() => 61));
    await Promise.all(some.map((id) => invoke(app, 'servers.disconnect', id)));
  };

  await round(ids);
  const before = await held(app);
  for (let count = 0; count < 200; count++) await round([ids[0]]);
  await round(ids);

  expect(readPids(pids)).toHaveLength(300);
  expect(readPids(pids).filter(isAlive)).toEqual([]);
  // Over 250 connections, these bounds allow each no file and 20 kB.
  await expect(async () => {
    const after = await held(app);
    expect(after.files - before.files).toBeLessThan(15);
    expect(after.engine - before.engine).toBeLessThan(5);
    expect(after.page - before.page).toBeLessThan(5);
  }).toPass({ timeout: 20_000 });
  await expect(notices(app)).toBeEmpty();
});

test('what has no end is refused under a cap on memory, and another server carries on', async ({ app }) => {
  test.setTimeout(300_000);
  const page = await app.launchWith({ calm: testServer('raw'), endless });
  await app.connect('calm');
  const { calm } = await serverIds(app);
  const expectCalm = async () => {
    const call = { id: crypto.randomUUID(), serverId: calm, method: 'tools/call', params: '{"name":"echo"}' };
    expect((await invoke(app, 'calls.run', call)).outcome).toBe('ok');
    expect(await peakMemoryMb(app)).toBeLessThan(MEMORY_CAP_MB);
  };
  await app.connect('endless');

  await app.run('recursive');
  await expect(app.response).toContainText('DONE');
  await expectCalm();
  await app.run('pattern');
  await expect(app.response).toContainText('The schema check was stopped after');
  await expectCalm();
  await app.openTool('deep');
  await expect(page.getByText('nests more than 1000 levels deep').first()).toBeVisible();
  await expectCalm();
  await app.run('refuses');
  await expect(app.response).toContainText('Too deep');
  await app.run('nested');
  await expect(app.response).toContainText('matches outputSchema');
  await expectCalm();

  await app.run('unending');
  await expect(page.getByText('without ending the message').first()).toBeVisible();
  await expectCalm();

  await app.connect('endless');
  await app.run('torrent');
  // Several times what may wait in memory.
  const storedBytes = () => statSync(join(app.env.SONDE_HOME, 'traffic.sqlite')).size;
  await expect.poll(storedBytes, { timeout: 200_000 }).toBeGreaterThan(200e6);
  await expectCalm();
  await app.button('Disconnect').click();
  await expect(app.button('Connect')).toBeVisible();
  await expect(notices(app)).toBeEmpty();
});

test('the command refuses what has no end, in plain words', async ({ app }) => {
  const options = { env: { ...app.env, NODE_OPTIONS: '--max-old-space-size=512' } };
  const deep = (...flags: string[]) => ['--server', commandLine(testServer('hostile', '--deep', '20000', ...flags))];
  for (const [args, status, words] of [
    [['call', 'unending', ...deep()], 1, 'without ending the message'],
    [['call', 'nested', ...deep()], 0, '"a"'],
    [['call', 'refuses', ...deep()], 1, 'Too deep'],
    [['call', 'pattern', ...deep('--deep-hello')], 1, 'nests more than 1000 levels'],
    [['discover', '--markdown', ...deep()], 1, '### `torrent`'],
    [['snapshot', ...deep()], 1, 'levels deep'],
    [['probe', ...deep()], 1, 'levels deep'],
  ] as const) {
    const ran = await sonde([...args], options);
    expect
      .soft((ran.stdout + ran.stderr).includes(words), `${args.slice(0, 2)}: ${ran.stderr.slice(0, 600)}`)
      .toBe(true);
    expect.soft(ran.status, String(args.slice(0, 2))).toBe(status);
  }
});

test('a crashed page loads again, with its connection and what was typed', async ({ app }) => {
  const pids = join(app.home, 'pids');
  const config = app.write('mcp.json', { mcpServers: { raw: testServer('raw', '--pids', pids) } });
  const { stop, browser } = await launchPlainly(app, findElectron().executable, [ROOT, config]);
  try {
    await app.connect('raw');
    await app.run('echo', { message: 'before the crash' });
    await expect(app.response).toContainText('ECHO:before the crash');
    // A draft is saved a moment after the last key.
    const draft = JSON.stringify(['tool', (await serverIds(app)).raw, 'echo', 0]);
    await expect.poll(async () => String(await invoke(app, 'app.recall', draft))).toContain('before the crash');

    const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
    const pages = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    expect(pages).not.toEqual([]);
    await browser.close();
    for (const pid of pages) process.kill(pid, 'SIGKILL');
    await expect.poll(() => pages.filter(isAlive)).toEqual([]);
    await expect(() => attach(app, 4000)).toPass({ timeout: 60_000 });

    await expect(app.serverRow('raw')).toHaveAttribute('aria-description', 'connected');
    await expect(app.field('message')).toHaveValue('before the crash');
    await app.run('echo', { message: 'after the crash' });
    await expect(app.response).toContainText('ECHO:after the crash');
    expect(readPids(pids)).toHaveLength(1);
  } finally {
    await stop();
  }
});
