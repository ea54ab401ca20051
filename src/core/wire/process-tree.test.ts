import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { isAlive, scratchFolder, testServer } from '../../../e2e/support/servers.ts';
import { serverSpec } from '#shared/server.ts';
import { Connection } from '../connection/connection.ts';
import { endProcessTree } from './process-tree.ts';

const isWindows = process.platform === 'win32';
afterEach(() => vi.unstubAllEnvs());

/** Prints the id of a child in a group of its own. Both ignore SIGTERM. */
const PARENT = `
  const linger = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60000); console.log(process.pid)';
  require('child_process').spawn(process.execPath, ['-e', linger], { detached: true, stdio: 'inherit' });
  process.on('SIGTERM', () => {});`;

// Linux can also run the way of macOS, which reads `ps`.
test.each(process.platform === 'linux' ? ['linux', 'darwin'] : [process.platform])(
  'the way of %s ends a stubborn server and its detached child',
  async (platform) => {
    const parent = spawn(process.execPath, ['-e', PARENT], {
      detached: !isWindows,
      env: { ...process.env, FORCE_COLOR: '0' },
    });
    const pids = [parent.pid, Number(String((await once(parent.stdout, 'data'))[0]))];
    expect(pids.filter(isAlive)).toHaveLength(2);
    await endProcessTree(parent.pid, async () => undefined, platform);
    await expect.poll(() => pids.filter(isAlive), { timeout: 20_000 }).toEqual([]);
  },
);

test.skipIf(isWindows)('the way of Windows asks taskkill for the whole tree, after asking the server', async () => {
  const folder = scratchFolder();
  const log = join(folder, 'log');
  writeFileSync(join(folder, 'taskkill'), `#!/bin/sh\necho "$@" >> '${log}'\nexit 128\n`, { mode: 0o755 });
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  await endProcessTree(4242, async () => writeFileSync(log, 'asked\n'), 'win32');
  expect(readFileSync(log, 'utf8')).toBe('asked\n/pid 4242 /T /F\n');
});

test('a server behind a script on PATH, a .cmd file on Windows, gets its arguments whole', async () => {
  const folder = scratchFolder();
  const { command, args } = testServer('raw');
  const [name, text] = isWindows
    ? ['shim.cmd', `@"${command}" "${args[0]}" %*\r\n`]
    : ['shim', `#!/bin/sh\n'${command}' '${args[0]}' "$@"\n`];
  writeFileSync(join(folder, name), text, { mode: 0o755 });
  const pids = join(folder, 'R&D (new) pids.txt');
  const env = { PATH: folder + delimiter + process.env.PATH };
  const connection = await Connection.open(
    serverSpec({ name: 'shim', command: 'shim', args: ['--pids', pids], env }),
    {},
  );
  const pid = Number(readFileSync(pids, 'utf8'));
  expect(isAlive(pid)).toBe(true);
  await connection.close();
  await expect.poll(() => isAlive(pid), { timeout: 20_000 }).toBe(false);
});
