import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import {
  commandLine,
  isAlive,
  npmServer,
  ROOT,
  scratchFolder,
  sonde,
  testServer,
} from '../../../e2e/support/servers.ts';

const BIN = join(ROOT, 'bin/sonde.mjs');
const tap = (script: string, flags: string[] = [], env = {}) =>
  spawn(process.execPath, [BIN, 'tap', ...flags, '--', process.execPath, '-e', script], {
    env: { ...process.env, ...env },
  });
const through = (...args: string[]) => ['--server', commandLine({ command: process.execPath, args: [BIN, ...args] })];
const ECHO = 'process.stdin.pipe(process.stdout)';

test('passes megabytes of random bytes, stderr and the exit status', async () => {
  const bytes = randomBytes(3_000_000);
  const child = tap(`${ECHO}; process.stderr.write('\\x1b[31m\\xff'); process.exitCode = 7`);
  child.stdin.end(bytes);
  const [stdout, stderr, [code]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'exit')]);
  expect([stdout.equals(bytes), stderr.slice(0, 6), code]).toEqual([true, '\x1b[31mÿ', 7]);
});

test('gives the server its arguments as they are', async () => {
  const run = await sonde([
    'tap',
    '--',
    process.execPath,
    '-p',
    'process.argv.slice(1).join()',
    '--',
    '--out',
    '--',
    '--help',
  ]);
  expect(run).toEqual({ status: 0, stdout: '--out,--,--help\n', stderr: '' });
});

test.skipIf(process.platform === 'win32').each(['SIGTERM', 'SIGINT', 'SIGHUP'] as const)(
  'hands on %s, and ends as the server does',
  async (signal) => {
    const idle = 'console.log(process.pid); setInterval(() => {}, 1000)';
    const [plain, handling] = [tap(idle), tap(`process.on('${signal}', () => process.exit(9)); ${idle}`)];
    const [[pid]] = await Promise.all([once(plain.stdout, 'data'), once(handling.stdout, 'data')]);
    const ends = [plain, handling].map((child) => (child.kill(signal), once(child, 'exit')));
    expect(await Promise.all(ends)).toEqual([
      [null, signal],
      [9, null],
    ]);
    expect(isAlive(Number(pid))).toBe(false);
  },
);

test('a server that ignores the end of its input does not outlive a killed tap', async () => {
  const child = tap('console.log(process.pid); setTimeout(() => {}, 60000)');
  const [pid] = await once(child.stdout, 'data');
  child.kill('SIGKILL');
  await expect.poll(() => isAlive(Number(pid)), { timeout: 20_000 }).toBe(false);
});

// On Windows a write to a full pipe blocks, so there the server cannot end first.
test.skipIf(process.platform === 'win32')('a client that reads late still gets all of both outputs', async () => {
  const ended = join(scratchFolder(), 'ended');
  const write = `for (const stream of [process.stdout, process.stderr]) stream.write('x'.repeat(300000))`;
  const child = tap(`${write}; require('fs').writeFileSync(${JSON.stringify(ended)}, '')`);
  await expect.poll(() => existsSync(ended), { timeout: 20_000 }).toBe(true);
  const outputs = await Promise.all([text(child.stdout), text(child.stderr)]);
  expect(outputs.map(({ length }) => length)).toEqual([300_000, 300_000]);
});

test('ends with the server, though the client keeps stdin open', async () => {
  expect(await once(tap('process.exit(3)'), 'exit')).toEqual([3, null]);
});

test('a missing command is named, with the status that a shell gives', async () => {
  expect(await sonde(['tap', '--', 'no-such-server'])).toMatchObject({
    status: 127,
    stdout: '',
    stderr: expect.stringContaining('no-such-server'),
  });
});

test('traffic flows when nothing can be recorded', async () => {
  const blocked = join(scratchFolder(), 'a-file');
  writeFileSync(blocked, '');
  const child = tap(ECHO, [], { SONDE_HOME: blocked });
  const [said] = await once(child.stderr, 'data');
  child.stdin.end('still here\n');
  expect([String(said), await text(child.stdout)]).toEqual([
    expect.stringContaining('recording failed'),
    'still here\n',
  ]);
});

test('records for the app without secrets, which still reach the other side', async () => {
  const home = scratchFolder();
  const child = tap('console.log(process.env.API_KEY)', ['--home', home], { API_KEY: 'very-secret-value' });
  const [stdout] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  const recording = readFileSync(join(home, 'taps', readdirSync(join(home, 'taps'))[0]), 'utf8');
  expect([stdout, recording.includes('very-secret'), recording.includes('"${secret:API_KEY}"')]).toEqual([
    'very-secret-value\n',
    false,
    true,
  ]);
});

test.each([
  ['an older server', npmServer('everything'), ['echo', '--arg', 'message=hello']],
  ['exact numbers', testServer('raw'), ['mirror', '--args', '{"n":9007199254740993}']],
  ['the newest revision', testServer('modern'), ['echo', '--arg', 'message=hello']],
])('the mock serves what the tap recorded: %s', async (_, { command, args }, call) => {
  const capture = join(scratchFolder(), 'session.jsonl');
  const live = await sonde(['call', ...call, '--json', ...through('tap', '--out', capture, '--', command, ...args)]);
  expect(live).toMatchObject({ status: 0, stderr: '' });
  expect(await sonde(['call', ...call, '--json', ...through('mock', capture)])).toEqual(live);
  expect(await sonde(['call', 'other', ...through('mock', capture)])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No recording of tools/call'),
  });
});

test('the mock refuses a file that is no capture', async () => {
  expect(await sonde(['mock', join(ROOT, 'package.json')])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('is not a Sonde capture'),
  });
});
