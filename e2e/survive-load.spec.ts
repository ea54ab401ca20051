import { statSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../scripts/electron-runtime.ts';
import { expect, test } from './support/app.ts';
import { invoke, notices, serverIds } from './support/engine.ts';
import { serve } from './support/http.ts';
import { attach, launchPlainly } from './support/installed.ts';
import { held, inspectEngine, peakMemoryMb } from './support/memory.ts';
import { commandLine, isAlive, readPids, ROOT, sonde, testServer } from './support/servers.ts';

/** What Sonde may grow by, in MB: the limit on one message or on all, and room for chunks that wait to be collected. */
const GROWTH_MB = { one: 128 + 100, several: 256 + 120, anything: 700 };
const endless = testServer('hostile', '--deep', '200000');
const UNENDED = 'without ending the message';

/** Bodies with no end, by path. */
const UNENDING = {
  body: ['application/json', ' '],
  line: ['text/event-stream', 'x'],
  event: ['text/event-stream', 'data:x\n'],
};
let site: Awaited<ReturnType<typeof serve>>;
test.beforeAll(async () => {
  site = await serve(({ url }, response) => {
    const [type, piece] = UNENDING[url.slice(1)] ?? [];
    if (!type) return response.writeHead(404).end();
    const block = Buffer.from(piece.repeat(1e5));
    response.on('drain', () => response.write(block)).writeHead(200, { 'content-type': type });
    response.write(block);
  });
});
test.afterAll(() => site.stop());
const unendingUrls = () => Object.keys(UNENDING).map((path) => [path, { url: `${site.origin}/${path}` }] as const);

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
  const pids = join(app.home, 'pids');
  const shallow = testServer('hostile', '--deep', '1');
  const copies = { first: shallow, second: shallow, ...Object.fromEntries(unendingUrls()) };
  const page = await app.launchWith({ calm: testServer('raw', '--pids', pids), endless, ...copies });
  await app.connect('calm');
  await app.connect('first');
  const ids = await serverIds(app);
  const atRest = await peakMemoryMb(app);
  const call = (server: string, name: string) =>
    invoke(app, 'calls.run', {
      id: crypto.randomUUID(),
      serverId: ids[server],
      method: 'tools/call',
      params: `{"name":"${name}"}`,
    });
  const expectCalm = async (growthMb = GROWTH_MB.anything) => {
    expect((await call('calm', 'echo')).outcome).toBe('ok');
    expect((await peakMemoryMb(app)) - atRest).toBeLessThan(growthMb);
  };
  const expectRefused = async (name: string) => {
    await invoke(app, 'servers.connect', { id: ids[name] });
    if (!(name in UNENDING)) await call(name, 'unending');
    expect((await invoke(app, 'servers.all')).states[ids[name]].problem.message).toContain(UNENDED);
  };

  await app.run('unending');
  await expect(page.getByText(UNENDED).first()).toBeVisible();
  for (const name of Object.keys(UNENDING)) await expectRefused(name);
  await expectCalm(GROWTH_MB.one);
  await Promise.all(Object.keys(copies).map(expectRefused));
  await expectCalm(GROWTH_MB.several);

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

  await app.run('torrent');
  // Several times what may wait in memory.
  const storedBytes = () => statSync(join(app.env.SONDE_HOME, 'traffic.sqlite')).size;
  await expect.poll(storedBytes, { timeout: 200_000 }).toBeGreaterThan(200e6);
  await expectCalm();
  await app.button('Disconnect').click();
  await expect(app.button('Connect')).toBeVisible();
  await expect(notices(app)).toBeEmpty();

  // Should the engine's heap fill up all the same, the app says so and carries on.
  await inspectEngine(app, 'Runtime.evaluate', {
    expression: 'setTimeout(() => { for (const all = []; ; ) all.push(Array(1e7).fill(0)) })',
  });
  await expect(notices(app)).toContainText('ran out of memory', { timeout: 120_000 });
  await expect.poll(() => readPids(pids).filter(isAlive)).toEqual([]);
  await app.connect('calm');
  expect((await call('calm', 'echo')).outcome).toBe('ok');
});

test('the command refuses what has no end, in plain words and under a cap on memory', async ({ app }) => {
  const hook = app.write(
    'peak.cjs',
    "process.on('exit', () => console.error(`peak ${process.resourceUsage().maxRSS}`))",
  );
  const run = async (args: readonly string[]) => {
    const ran = await sonde([...args], { env: { ...app.env, NODE_OPTIONS: `--require ${JSON.stringify(hook)}` } });
    return { ...ran, peakMb: Number(/peak (\d+)\s*$/.exec(ran.stderr)?.[1]) / 1000 };
  };
  const { peakMb: atRest } = await run(['call', 'echo', '--server', commandLine(testServer('raw'))]);
  const several = app.write('several.json', { mcpServers: Object.fromEntries(unendingUrls()) });
  const deep = (...flags: string[]) => ['--server', commandLine(testServer('hostile', '--deep', '20000', ...flags))];
  for (const [args, status, words, growthMb = GROWTH_MB.anything] of [
    [['call', 'unending', ...deep()], 1, UNENDED, GROWTH_MB.one],
    ...unendingUrls().map(([, { url }]) => [['call', 'any', '--url', url], 1, UNENDED, GROWTH_MB.one] as const),
    [['discover', '--config', several], 1, UNENDED, GROWTH_MB.several],
    [['call', 'nested', ...deep()], 0, '"a"'],
    [['call', 'refuses', ...deep()], 1, 'Too deep'],
    [['call', 'pattern', ...deep('--deep-hello')], 1, 'nests more than 1000 levels'],
    [['discover', '--markdown', ...deep()], 1, '### `torrent`'],
    [['snapshot', ...deep()], 1, 'levels deep'],
    [['probe', ...deep()], 1, 'levels deep'],
  ] as const) {
    const ran = await run(args);
    expect.soft(ran.peakMb - atRest, String(args.slice(0, 2))).toBeLessThan(growthMb);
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
