import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { isAlive, readPids, scratchFolder, startHttpServer, testSpec } from '../../../e2e/support/servers.ts';
import { Connection } from './connection.ts';

async function connect(spec, options = {}) {
  const frames = [];
  const connection = await Connection.open(spec, { onFrame: (frame) => frames.push(frame), ...options });
  onTestFinished(() => connection.close());
  const call = (name, args = '{}', more) =>
    connection.request('tools/call', `{"name":"${name}","arguments":${args}}`, more);
  return { connection, frames, call };
}
const problemOf = (spec, options) =>
  Connection.open(spec, options).then(
    () => expect.unreachable(),
    (error) => error.problem,
  );
const pidFile = () => join(scratchFolder(), 'pids');

describe('negotiation', () => {
  test.each([
    ['modern', [], '2026-07-28', 1],
    ['modern', ['--delay', '1500'], '2026-07-28', 1],
    ['modern', ['--delay', '1500', '--modern-only'], '2026-07-28', 1],
    ['raw', [], '2025-11-25', 1],
    ['raw', ['--delay', '1500'], '2025-11-25', 1],
    ['raw', ['--fault', 'ignore-probe'], '2025-11-25', 1],
    ['raw', ['--fault', 'exit-on-probe'], '2025-11-25', 2],
  ])('%s %j speaks %s after %i spawn(s)', async (name, flags, revision, spawns) => {
    const pids = pidFile();
    const { connection, call } = await connect(testSpec(name, ...flags, '--pids', pids));
    expect(connection.identity.protocolVersion).toBe(revision);
    expect((await call('echo', '{"message":"hi"}')).result.content[0].text).toBe('ECHO:hi');
    expect(readPids(pids)).toHaveLength(spawns);
  });

  test('a pinned revision is the one spoken', async () => {
    const { connection } = await connect({ ...testSpec('modern'), options: { revision: '2024-11-05' } });
    expect(connection.identity).toMatchObject({ protocolVersion: '2024-11-05', era: 'legacy', name: 'modern' });
  });

  test('works over HTTP, with headers and exact values', async () => {
    const { url, stop } = await startHttpServer('modern', '--http');
    onTestFinished(stop);
    const { connection, call, frames } = await connect(
      serverSpec({ name: 'http', url, headers: { 'X-Tenant': 'quay' } }),
    );
    expect(connection.identity.era).toBe('modern');
    expect((await call('headers', '{"n":1.0}')).text).toContain('quay');
    expect(frames.find(({ method }) => method === 'tools/call').text).toContain('{"n":1.0}');
  });
});

describe('failures to connect', () => {
  test.each([
    ['command-not-found', serverSpec({ name: 's', command: 'no-such-server' }), /no-such-server.*PATH searched/s],
    ['cwd-missing', { ...testSpec('raw'), cwd: '/no/such/folder' }, /no\/such\/folder/],
    ['exited-early', testSpec('raw', '--fault', 'exit'), /code 3.*LEDGER_PATH/s],
  ])('%s', async (code, spec, text) => {
    const problem = await problemOf(spec);
    expect(problem.code).toBe(code);
    expect(`${problem.message} ${problem.details}`).toMatch(text);
  });

  test('silence is a timeout', async () => {
    expect((await problemOf(testSpec('raw', '--fault', 'silent'), { timeoutMs: 300 })).code).toBe('timeout');
  });

  test('a closed port is a refused connection', async () => {
    const server = createServer();
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${server.address().port}/mcp`;
    await new Promise((resolve) => server.close(resolve));
    expect((await problemOf(serverSpec({ name: 's', url }))).code).toBe('connection-refused');
  });
});

describe('calls', () => {
  test('values go out and come back exactly as written', async () => {
    const { call } = await connect(testSpec('raw'));
    expect((await call('mirror', '{\n"n": 9007199254740993, "f": 1.0}')).result.content[0].text).toContain(
      '{"n":9007199254740993,"f":1.0}',
    );
    const line = '{"jsonrpc":"2.0","id":$ID,"result":{"n":9007199254740993}}';
    expect((await call('reply', JSON.stringify({ line }))).text).toContain('9007199254740993');
  });

  test("the user's _meta goes beside the envelope", async () => {
    const { connection, frames } = await connect(testSpec('modern'));
    await connection.request('tools/call', '{"name":"echo","arguments":{"message":""},"_meta":{"n":1.0}}', {
      onProgress() {},
    });
    expect(frames.at(-2).text).toMatch(/"_meta":\{"n":1\.0,.*protocolVersion/);
  });

  test.each([
    ['{"jsonrpc":"2.0","id":$ID,"result":null}', 'invalid-message'],
    ['{"jsonrpc":"2.0","id":$ID,"result":{},"extra":1}', 'invalid-message'],
    ['{"id":$ID,"result":{}}', 'invalid-message'],
    ['{"jsonrpc":"2.0","id":"$ID","result":{}}', 'unknown-id'],
    ['{"jsonrpc":"2.0","id":$ID,"result":{"n":NaN}}', 'invalid-json'],
    ['{"jsonrpc":"2.0","id":$ID,"result":{"t":"é"}}', 'invalid-utf8'],
  ])('the broken reply %s ends the call, and is shown', async (line, code) => {
    const { call } = await connect(testSpec('raw'));
    const reply = await call('reply', JSON.stringify({ line, encoding: 'latin1' }));
    expect(reply).toMatchObject({ outcome: 'broken', problem: { code } });
    expect(reply.text).toContain('"result"');
    expect((await call('echo')).outcome).toBe('ok');
  });

  test('a tool error, a protocol error, a timeout and a cancel differ', async () => {
    const { call, frames } = await connect(testSpec('raw'));
    expect((await call('fail')).outcome).toBe('tool-error');
    expect(await call('absent')).toMatchObject({ outcome: 'protocol-error', error: { code: -32602 } });
    expect((await call('hang', '{}', { timeoutMs: 50 })).problem.code).toBe('timeout');
    const cancel = new AbortController();
    expect((await call('hang', '{}', { signal: cancel.signal, onProgress: () => cancel.abort() })).outcome).toBe(
      'cancelled',
    );
    expect(frames.filter(({ method }) => method === 'notifications/cancelled')).toHaveLength(2);
  });

  test('a crash in a call gives its exit code and stderr', async () => {
    const { call } = await connect(testSpec('raw'));
    const { problem } = await call('crash');
    expect(problem.message).toContain('code 7 in the middle of a call');
    expect(problem.details).toContain('on fire');
  });

  test.each([
    ['noisy', 'stdout-noise'],
    ['noisy-partial', 'joined-frames'],
  ])('%s stdout is recorded and survived', async (fault, code) => {
    const { call, frames } = await connect(testSpec('raw', '--fault', fault));
    expect((await call('echo')).outcome).toBe('ok');
    expect(frames.find(({ kind }) => kind === 'noise').finding.code).toBe(code);
  });
});

describe('lists', () => {
  test('reads every page, and marks bad tools among the good', async () => {
    const { connection } = await connect(testSpec('raw', '--tools', '87', '--page-size', '1', '--fault', 'bad-tool'));
    const { entries, pages, problem } = (await connection.catalog()).tools;
    expect([entries.length, pages, problem]).toEqual([100, 100, undefined]);
    expect(entries.filter((entry) => entry.problem).map(({ key }) => key)).toEqual(['broken', '(tool 3)']);
  });

  test('endless paging stops, with each tool once', async () => {
    const { connection } = await connect(testSpec('raw', '--fault', 'endless-pages'));
    const { entries, problem } = await connection.list('tools');
    expect([entries.length, problem.code]).toEqual([11, 'endless-paging']);
  });
});

test('closing ends children that ignore signals or left the group', async () => {
  const pids = pidFile();
  const { connection, call } = await connect(testSpec('raw', '--fault', 'stubborn', '--pids', pids));
  const all = [Number((await call('detach')).result.content[0].text), ...readPids(pids)];
  expect(all.filter(isAlive)).toHaveLength(3);
  expect((await connection.close()).exitedOnEof).toBe(false);
  await expect.poll(() => all.filter(isAlive)).toEqual([]);
});
