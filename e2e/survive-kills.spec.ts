import { once } from 'node:events';
import { readdirSync, readFileSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from './support/app.ts';
import { invoke, notices, serverIds } from './support/engine.ts';
import { isAlive, readPids, testServer } from './support/servers.ts';

const KILLS = 20;

test(`killed ${KILLS} times during both a flood and a config install, it loses and tears nothing`, async ({ app }) => {
  test.setTimeout(900_000);
  const pids = join(app.home, 'pids');
  // Large, so that writing it takes long enough to be caught.
  const theirs = { notes: 'kept '.repeat(400_000), mcpServers: { theirs: testServer('raw') } };
  const client = app.write('.cursor/mcp.json', theirs);
  const collection = app.write('work/a.sonde.json', {
    version: 1,
    name: 'A',
    servers: { raw: testServer('raw') },
    requests: [],
  });
  await app.launchWith({ raw: testServer('raw', '--pids', pids) });
  await expect(app.serverRow('raw')).toBeVisible();
  await invoke(app, 'collections.open', collection);
  const { raw } = await serverIds(app);
  const entry = (await invoke(app, 'servers.all')).groups[0].servers[0].spec;
  // The kill follows the first write to one of these: the client's file, its backup, or the log of changes.
  const backups = dirname(app.write('sonde/backups/.keep', ''));
  const triggers = [
    [dirname(client), /mcp\.json/],
    [backups, /mcp\.json/],
    [dirname(client), /mcp\.json/],
    [backups, /changes/],
  ] as const;
  const newestLogTime = async () => {
    const filter = { sourceId: null, query: 'method:notifications/message' };
    return (await invoke(app, 'traffic.page', { filter, from: null, until: null, count: 1 })).rows[0]?.time ?? 0;
  };
  let installed = ['theirs'];

  for (let round = 0; round < KILLS; round++) {
    const name = `round-${round}`;
    const spec = { ...entry, name, origin: undefined };
    await invoke(app, 'servers.add', [spec]);
    const request = { name, server: 'raw', kind: 'tool', target: 'echo', expect: [], capture: [] };
    await invoke(app, 'collections.add', { path: collection, serverId: raw, request });
    const { planId } = await invoke(app, 'configs.planInstall', {
      servers: [spec],
      client: 'cursor',
      placeholders: false,
    });
    await invoke(app, 'servers.connect', { id: raw });
    const before = Date.now();
    const flood = {
      id: name,
      serverId: raw,
      method: 'tools/call',
      params: '{"name":"flood","arguments":{"count":1e9}}',
    };
    invoke(app, 'calls.run', flood).catch(() => undefined);
    await expect.poll(newestLogTime, { intervals: [20] }).toBeGreaterThan(before);

    const pid = await app.electron.evaluate(() => process.pid);
    const exited = once(app.electron.process(), 'exit');
    const [folder, file] = triggers[round % triggers.length];
    const watcher = watch(folder, (_, changed) => {
      if (!file.test(changed ?? '')) return;
      watcher.close();
      process.kill(pid, 'SIGKILL');
    });
    invoke(app, 'configs.apply', planId).catch(() => undefined);
    await exited;

    const after = JSON.parse(readFileSync(client, 'utf8'));
    expect(after.notes === theirs.notes).toBe(true);
    expect([installed, [...installed, name]]).toContainEqual(Object.keys(after.mcpServers));
    installed = Object.keys(after.mcpServers);

    await app.launch();
    const saved = Array.from({ length: round + 1 }, (_, each) => `round-${each}`);
    expect(Object.keys(await serverIds(app)).toSorted()).toEqual(['raw', ...saved].toSorted());
    expect((await invoke(app, 'collections.get', collection)).requests.map((each) => each.name)).toEqual(saved);
    await expect.poll(newestLogTime).toBeGreaterThan(before);
    await expect(notices(app)).toBeEmpty();
    await expect.poll(() => readdirSync(dirname(client))).toEqual(['mcp.json']);
  }

  expect(
    readdirSync(app.env.SONDE_HOME, { recursive: true }).filter((file) => /\.damaged|\.tmp$|^writing-/.test(file)),
  ).toEqual([]);
  const verdict = await app.electron.evaluate(
    (_, path) =>
      new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path).prepare('PRAGMA integrity_check').get()
        ?.integrity_check,
    join(app.env.SONDE_HOME, 'traffic.sqlite'),
  );
  expect(verdict).toBe('ok');
  await expect.poll(() => readPids(pids).filter(isAlive)).toEqual([]);
});
