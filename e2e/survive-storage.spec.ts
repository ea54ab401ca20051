import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type App, expect, test } from './support/app.ts';
import { invoke, notices } from './support/engine.ts';
import { testServer } from './support/servers.ts';

const stored = (app: App, name = '') => join(app.env.SONDE_HOME, name);
const setAside = (app: App, name: string) =>
  readdirSync(stored(app))
    .filter((file) => new RegExp(`^${name}\\.damaged-\\d+$`).test(file))
    .map((file) => readFileSync(stored(app, file)));

async function expectWorking(app: App, message: string) {
  while ((await app.button('Dismiss').count()) > 0) await app.button('Dismiss').first().click();
  await app.run('echo', { message });
  await expect(app.response).toContainText(`ECHO:${message}`);
  await expect(app.traffic.getByText('tools/call').first()).toBeVisible();
}

async function useAndClose(app: App) {
  await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.run('flood', { count: '2000' });
  await expect(app.response).toContainText('FLOOD_DONE');
  await app.electron.close();
}

test('a damaged store is set aside whole, wherever the damage lies', async ({ app }) => {
  await useAndClose(app);
  const good = readFileSync(stored(app, 'traffic.sqlite'));
  const damages = [
    Buffer.from('not a database, '.repeat(500)),
    Buffer.from(good).fill(0xa5, 16_384),
    good.subarray(0, 30_000),
  ];
  for (const damaged of damages) {
    writeFileSync(stored(app, 'traffic.sqlite'), damaged);
    await app.launch();
    await app.connect('raw');
    await expect(notices(app)).toContainText('The traffic store was damaged. It was set aside as');
    await expectWorking(app, 'afresh');
    await app.electron.close();
    // SQLite may write to the sound pages before it comes to a damaged one.
    expect(setAside(app, 'traffic.sqlite').at(-1)?.includes(damaged.subarray(-1000))).toBe(true);
    expect(setAside(app, 'traffic.sqlite')).toHaveLength(damages.indexOf(damaged) + 1);
  }
});

test('a damaged file is set aside, and one from a newer version is left untouched', async ({ app }) => {
  const torn = '{"version": 1, "servers": [{"na';
  const newer = '{"version": 999, "storeLimitMb": "all"}';
  app.write('sonde/servers.json', torn);
  app.write('sonde/settings.json', newer);
  app.write('sonde/window/bounds.json', torn);
  await app.launchWith({ raw: testServer('raw') });
  await expect(notices(app)).toContainText('servers.json is damaged. It was set aside as');
  await app.connect('raw');
  await expect(notices(app)).toContainText('settings.json was written by a newer version');
  await expectWorking(app, 'afresh');
  await expect(invoke(app, 'app.changeSettings', { storeLimitMb: 50 })).rejects.toThrow('newer version');
  expect(setAside(app, 'servers.json').map(String)).toEqual([torn]);
  expect(readFileSync(stored(app, 'settings.json'), 'utf8')).toBe(newer);
});

test('a data folder that cannot be made still gives a window, which says so', async ({ app }) => {
  await app.launch({ env: { SONDE_HOME: join(app.write('a-file', ''), 'sonde') } });
  await expect(notices(app)).toContainText('make the folder writable');
});

test.describe('on a small disk', () => {
  const mount = (...args: string[]) => spawnSync('mount', args).status === 0;
  test.beforeEach(({ app }) => {
    mkdirSync(stored(app));
    const isMounted = process.platform === 'linux' && mount('-t', 'tmpfs', '-o', 'size=24m', 'tmpfs', stored(app));
    test.skip(!isMounted, 'Mounting a disk takes root on Linux.');
  });
  test.afterEach(async ({ app }) => {
    await app.electron?.close().catch(() => undefined);
    spawnSync('umount', ['--lazy', stored(app)]);
  });
  const fill = (app: App) => expect(() => writeFileSync(stored(app, 'filler'), Buffer.alloc(30e6))).toThrow('ENOSPC');

  async function expectSaveRefused(app: App, cause: string) {
    const before = readFileSync(stored(app, 'servers.json'));
    await expect(invoke(app, 'servers.addSample')).rejects.toThrow(
      new RegExp(`Could not save .*servers.json: .*${cause}`),
    );
    expect(readFileSync(stored(app, 'servers.json'))).toEqual(before);
  }

  test('that fills up, calls go on, nothing saved is lost, and all is well once there is room', async ({ app }) => {
    await app.launchWith({ raw: testServer('raw') });
    await app.connect('raw');
    await expectWorking(app, 'before');
    await invoke(app, 'calls.recent');
    fill(app);
    await app.run('flood', { count: '5000' });
    await expect(notices(app)).toContainText('Free some disk space');
    await expectWorking(app, 'while full');
    await expectSaveRefused(app, 'no space left');

    await app.restart();
    await app.connect('raw');
    await expect(notices(app)).toContainText('Free some disk space');
    await expectWorking(app, 'started full');
    await app.electron.close();

    rmSync(stored(app, 'filler'));
    await app.launch();
    expect((await invoke(app, 'calls.recent')).map(({ subject }) => subject)).toContain('echo');
    await app.connect('raw');
    await expect(notices(app)).toBeEmpty();
    expect(readdirSync(stored(app)).filter((name) => /damaged|\.tmp$|^writing-/.test(name))).toEqual([]);
  });

  test('that is read-only, the saved servers still work', async ({ app }) => {
    await useAndClose(app);
    await expect.poll(() => mount('-o', 'remount,ro', stored(app))).toBe(true);
    await app.launch({ args: [join(app.home, 'mcp.json')] });
    await expect(notices(app)).toContainText('make the folder writable');
    await app.connect('raw');
    await expectWorking(app, 'read-only');
    await expectSaveRefused(app, 'read-only file system');
  });
});
