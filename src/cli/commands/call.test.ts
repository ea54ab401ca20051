import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tool } from '#core/doctor/fixtures/catalogs.ts';
import { stateFile } from '#core/doctor/fixtures/patients.ts';
import {
  commandLine,
  INTERRUPTED,
  isAlive,
  npmServer,
  readPids,
  ROOT,
  scratchFolder,
  sonde,
  testServer,
} from '../../../e2e/support/servers.ts';

const raw = (...flags) => ['--server', commandLine(testServer('raw', ...flags))];

test('calls a tool of a real server', async () => {
  const run = await sonde(['call', 'echo', '--server', commandLine(npmServer('everything')), '--arg', 'message=hello']);
  expect(run).toEqual({ status: 0, stdout: 'Echo: hello\n', stderr: '' });
});

test('types each --arg by the schema, and keeps numbers exact', async () => {
  const { stdout } = await sonde([
    'call',
    'mirror',
    ...raw(),
    '--args',
    '{"big":9007199254740993}',
    '--arg',
    'text=3.10',
    '--arg',
    'number=3.10',
  ]);
  expect(stdout).toContain('{"big":9007199254740993,"text":"3.10","number":3.10}');
});

test('--args @FILE takes what editors and PowerShell save, and refuses what it would misread', async () => {
  const file = join(scratchFolder(), 'args.json');
  const call = (bytes) => (writeFileSync(file, bytes), sonde(['call', 'echo', ...raw(), '--args', `@${file}`]));
  const text = '{\r\n  // Where to\r\n  "message": "Zürich",\r\n}';
  expect((await call(Buffer.from(`\uFEFF${text}`, 'utf16le'))).stdout).toBe('ECHO:Zürich\n');
  expect(await call(Buffer.from(text, 'latin1'))).toMatchObject({ status: 2, stderr: expect.stringContaining('1252') });
});

test('--json prints the result as received', async () => {
  const { stdout } = await sonde([
    'call',
    'reply',
    ...raw(),
    '--json',
    '--arg',
    'line={"jsonrpc":"2.0","id":$ID,"result":{"n":1.0}}',
  ]);
  expect(stdout).toBe('{\n  "n": 1.0\n}\n');
});

test('escapes from a server stay text', async () => {
  const { stdout } = await sonde(['call', 'echo', ...raw(), '--args', '{"message":"\\u001b[2J"}']);
  expect(stdout).toBe('ECHO:\\u001b[2J\n');
});

test.each([
  [['call', 'echo', ...raw('--fault', 'noisy')], 0, /stdout that is not JSON-RPC.*Server started/s],
  [['call', 'fail', ...raw()], 1, /tool reported an error/],
  [['call', 'crash', ...raw()], 1, /code 7.*on fire/s],
  [['call', 'echo', '--server', 'no-such-server'], 1, /PATH searched/],
  [['call', 'echo'], 2, /--config FILE/],
  [['call', 'echo', ...raw(), '--args', '{'], 2, /--args, line 1, column 2: a closing brace is missing/],
  [['call', 'echo', ...raw(), '--args', '[]'], 2, /--args is not a JSON object/],
  [['call', 'echo', ...raw(), '--bogus'], 2, /unknown option/],
  [['cal'], 2, /neither a verb nor a file/],
])('case %# exits as documented, and says why', async (args, status, reason) => {
  expect(await sonde(args)).toMatchObject({ status, stderr: expect.stringMatching(reason) });
});

test.each([
  [2, /^$/],
  ['two', /^warning: The result does not match outputSchema.*\/count must be integer/s],
])('structured content with the count %j is checked against the output schema', async (count, warning) => {
  const state = {
    tools: [tool({ outputSchema: { type: 'object', properties: { count: { type: 'integer' } } } })],
    results: { tide: { result: { content: [], structuredContent: { count } } } },
  };
  const run = await sonde(['call', 'tide', '--server', commandLine(testServer('patient', '--file', stateFile(state)))]);
  expect([run.status, JSON.parse(run.stdout), run.stderr]).toEqual([0, { count }, expect.stringMatching(warning)]);
});

test('a mistaken name is answered with the names that there are', async () => {
  const { status, stderr } = await sonde(['call', 'ecoh', '--server', commandLine(npmServer('everything'))]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/no tool named "ecoh"\.\n {2}Its tools: echo, /)]);
});

test('a list that pages on and on does not keep a finished call waiting', async () => {
  const server = commandLine(testServer('raw', '--fault', 'slow-pages'));
  const { status, stderr } = await sonde(['call', 'ecoh', '--server', server]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('error -32602')]);
  expect(stderr).not.toContain('no tool named');
});

test('a config with several servers needs --name', async () => {
  const config = join(scratchFolder(), 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { one: testServer('raw'), two: testServer('modern') } }));
  expect((await sonde(['call', 'echo', '--config', config])).stderr).toContain('--name: one, two');
  expect((await sonde(['call', 'echo', '--config', config, '--name', 'two', '--arg', 'message=x'])).stdout).toBe(
    'ECHO:x\n',
  );
});

test.each(['SIGINT', 'SIGKILL'])('%s leaves no server behind', async (signal) => {
  const pids = join(scratchFolder(), 'pids');
  const child = spawn(process.execPath, [
    join(ROOT, 'bin/sonde.mjs'),
    'call',
    'hang',
    ...raw('--fault', 'stubborn', '--pids', pids),
  ]);
  await expect.poll(() => existsSync(pids) && readPids(pids).length, { timeout: 20_000 }).toBe(2);
  child.kill(signal);
  expect((await once(child, 'exit'))[0]).toBe(signal === 'SIGINT' ? INTERRUPTED : null);
  await expect.poll(() => readPids(pids).filter(isAlive), { timeout: 20_000 }).toEqual([]);
});
