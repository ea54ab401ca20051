import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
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
  sonde,
  testServer,
} from '../../../e2e/support/servers.ts';

const patient = (state = {}) => ['--server', commandLine(testServer('patient', '--file', stateFile(state)))];

test('a sound server gets a readable report and status 0', async () => {
  const { status, stdout, stderr } = await sonde(['probe', ...patient()]);
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(
    /^patient {2}100\/100 {2}no findings\n[^]*ok +tide[^]*Cursor +no known problem +1 of 1 tool[^]*"mcpServers"/,
  );
});

test('a fault of the config is a warning, although the server is sound', async () => {
  const config = stateFile({ mcpServers: { tides: { ...testServer('patient'), env: { PORT: 80 } } } });
  const { status, stdout, stderr } = await sonde(['probe', '--config', config, '--json']);
  expect([status, JSON.parse(stdout)[0].score]).toEqual([0, 100]);
  expect(stderr).toMatch(/^warning: tides: A value in "env" is not a string/);
});

test.each([
  [['probe', 'mcp.json'], /--config FILE/],
  [['probe', '--', 'node', 'server.js'], /--server "COMMAND LINE"/],
  [['check', '--config', 'mcp.json'], /"check" is neither a verb nor a file.*probe/s],
])('%j says how it is written', async (args, advice) => {
  expect(await sonde(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(advice) });
});

test('--json covers a whole config, and one server that lacks a value hides no other', async () => {
  const mcpServers = {
    noisy: testServer('patient', '--ail', 'noisy'),
    keyless: { ...testServer('patient'), env: { KEY: '${env:SONDE_UNSET}' } },
  };
  const { status, stdout } = await sonde(['probe', '--config', stateFile({ mcpServers }), '--json']);
  const [noisy, keyless] = JSON.parse(stdout);
  expect([status, keyless.score, keyless.findings[0].fix]).toEqual([
    1,
    0,
    expect.stringContaining('--env SONDE_UNSET='),
  ]);
  expect(noisy).toMatchObject({
    serverName: 'noisy',
    score: 85,
    findings: [
      {
        rule: 'stdout-noise',
        severity: 'error',
        tool: null,
        fix: expect.stringContaining('stderr'),
        spec: expect.stringContaining('stdio'),
      },
    ],
    compatibility: expect.arrayContaining([expect.objectContaining({ client: 'cursor', status: 'ok', reasons: [] })]),
    configs: { codex: expect.stringContaining('[mcp_servers.noisy]') },
  });
});

test('a warning fails only by --min-score, in the status and in JUnit alike', async () => {
  const target = ['--config', stateFile({ mcpServers: { a: testServer('patient', '--ail', 'no-ping') } })];
  const runs = await Promise.all(
    ['90', '100'].map((least) => sonde(['probe', ...target, '--min-score', least, '--junit'])),
  );
  expect(runs.map(({ status, stdout }) => [status, /failures="(\d+)"/.exec(stdout)[1]])).toEqual([
    [0, '0'],
    [1, '1'],
  ]);
});

test("a server's text cannot drive the terminal or forge a line", async () => {
  const { stdout } = await sonde([
    'probe',
    ...patient({ tools: [tool({ name: 'a\x1b[2J\nforged  100/100' })] }),
    '--all',
  ]);
  expect(stdout).not.toMatch(/\x1b|^forged/m);
});

test('--call-read-only checks the output of a real server', async () => {
  const env = ['--env', `MEMORY_FILE_PATH=${stateFile({})}.jsonl`];
  const { stdout } = await sonde(['probe', '--server', commandLine(npmServer('memory')), ...env, '--call-read-only']);
  expect(stdout).toMatch(/read_graph .* m?s, output fits/);
  expect(stdout).toMatch(/delete_entities .*tokens\n/);
});

test('Ctrl-C ends a probe of a silent server, and the server with it', async () => {
  const pids = stateFile({});
  writeFileSync(pids, '');
  const silent = commandLine(testServer('raw', '--fault', 'silent', '--pids', pids));
  const child = spawn(process.execPath, [join(ROOT, 'bin/sonde.mjs'), 'probe', '--server', silent]);
  await expect.poll(() => readPids(pids)[0], { timeout: 20_000 }).toBeGreaterThan(0);
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(INTERRUPTED);
  expect(readPids(pids).filter(isAlive)).toEqual([]);
});

test('--html is a page', async () => {
  expect((await sonde(['probe', ...patient(), '--html'])).stdout).toMatch(/^<!doctype html>[^]*100\/100/);
});

test.each([
  ['--min-score', '101'],
  ['--json', '--junit'],
])('%s %s is wrong usage', async (...flags) => {
  expect((await sonde(['probe', ...patient(), ...flags])).status).toBe(2);
});

test("a finding's place has a line of its own, and a client's notes are counted", async () => {
  const tools = [tool({ inputSchema: { type: 'object', properties: { days: { type: 'integer', default: 1 } } } })];
  const { stdout } = await sonde(['probe', ...patient({ tools })]);
  expect(stdout).toContain('tide: No description for "days".\n      at /inputSchema/properties\n');
  expect(stdout).toMatch(/Codex.* no known problem +1 of 1 tool +\(\d notes? with --all\)/);
});
