import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ALL_FEATURES } from '#shared/client-settings.ts';
import { serverSpec } from '#shared/server.ts';
import { HARBOUR_WAYS } from '../../../../e2e/support/harbour.ts';
import { npmServer, scratchFolder, startHttpServer, testSpec } from '../../../../e2e/support/servers.ts';
import { Connection } from '../connection.ts';
import { requestDirectly } from '../direct.ts';
import { ClientFeatures } from './features.ts';
import { complete, ping, setLogLevel, setRoots, subscribe } from './live.ts';
import { Refusal } from './question.ts';

let http;
beforeAll(async () => void (http = await startHttpServer('harbour', '--http')));
afterAll(() => http.stop());

async function open(spec, options = {}) {
  const [frames, ask] = [[], vi.fn()];
  const onFrame = (frame) => frames.push(frame);
  const connection = await Connection.open({ ...spec, options }, { offers: ALL_FEATURES, ask, onFrame });
  onTestFinished(() => connection.close(0));
  const call = (name, args = {}, more = {}) =>
    connection.request('tools/call', JSON.stringify({ name, arguments: args }), more);
  const wire = (direction) => frames.flatMap((frame) => (frame.direction === direction ? frame.text : [])).join('\n');
  return { connection, frames, ask, call, wire };
}

const never = (_question, signal) =>
  new Promise((_resolve, reject) => signal.addEventListener('abort', () => reject(signal.reason)));

describe.each(HARBOUR_WAYS)('$name', ({ era, path, revision }) => {
  const harbour = () =>
    open(path ? serverSpec({ name: 'harbour', url: http.url + path }) : testSpec('harbour'), { revision });

  it('answers questions, with values spelled as given', async () => {
    const { connection, ask, call, wire } = await harbour();
    expect(connection.identity.era).toBe(era);
    ask.mockResolvedValueOnce('{"action":"accept",\n"content":{"vessel":"Fram","draught":4.50}}');
    expect((await call('book')).text).toContain('Fram');
    expect(JSON.parse(ask.mock.calls[0][0].params).message).toBe('Which vessel needs a berth?');
    expect(wire('out')).toContain('"draught":4.50');
    ask.mockResolvedValueOnce('{"action":"decline"}');
    expect((await call('pay')).text).toContain('decline');
    ask.mockRejectedValueOnce(new Refusal('No sampling today.', ''));
    expect(JSON.stringify(await call('summarise'))).toContain('No sampling today.');
    const folder = scratchFolder();
    await setRoots(connection, [folder]);
    expect((await call('folders')).text).toContain(pathToFileURL(folder).href);
    expect(wire('out').includes('roots/list_changed')).toBe(era === 'legacy');

    ask.mockImplementation(never).mockClear();
    const waiting = call('book');
    await vi.waitUntil(() => ask.mock.calls.length > 0, 10_000);
    await connection.close(0);
    expect(await waiting).toMatchObject({ outcome: 'failed', problem: { code: 'disconnected' } });
    expect(ask.mock.calls[0][1].aborted).toBe(true);
  });

  it('pings, sets the log level, completes, subscribes and sends any method', async () => {
    const { connection, call, wire } = await harbour();
    expect((await ping(connection)).method).toBe(era === 'modern' ? 'server/discover' : 'ping');
    await setLogLevel(connection, 'warning');
    await call('log');
    expect(wire('in')).toContain('anchor dragging');
    expect(wire('in')).not.toContain('ropes checked');
    const argument = { name: 'port', value: 'B' };
    const { values } = await complete(connection, { ref: { type: 'ref/prompt', name: 'passage' }, argument });
    expect(values).toEqual(['Bergen', 'Bremen']);
    const unsubscribe = await subscribe(connection, 'harbour://tide', () => undefined);
    await call('turn_tide');
    await vi.waitUntil(() => wire('in').includes('notifications/resources/updated'), 10_000);
    await unsubscribe();
    const reply = await requestDirectly(connection, 'ping', '{}', new AbortController().signal);
    expect(reply.error?.code).toBe(era === 'modern' ? -32601 : undefined);
  });

  it.runIf(era === 'modern')('follows a task to its result, its failure or its cancellation', async () => {
    const { ask, call, wire } = await harbour();
    ask.mockResolvedValueOnce('{"action":"accept","content":{"vessel":"Fram"}}');
    const done = await call('dredge', { end: 'ask' });
    expect(done.outcome).toBe('ok');
    expect(JSON.parse(done.text).result.content[0].text).toMatch(/^DREDGED.*Fram/);
    expect(await call('dredge', { end: 'fail' })).toMatchObject({ outcome: 'protocol-error', error: { code: -32603 } });
    const cancel = new AbortController();
    const onProgress = ({ message }) => message === 'Dredging the channel' && cancel.abort();
    expect((await call('dredge', { end: 'never' }, { signal: cancel.signal, onProgress })).outcome).toBe('cancelled');
    expect(wire('out')).toContain('tasks/cancel');
  });
});

it('repeats marked arguments as headers in a direct call', async () => {
  const { connection } = await open(serverSpec({ name: 'harbour', url: `${http.url}/modern` }));
  await connection.list('tools');
  const params = '{"name":"hail","arguments":{"port":"Cádiz"}}';
  const reply = await requestDirectly(connection, 'tools/call', params, new AbortController().signal);
  expect(reply.text).toContain('hailed Cádiz');
});

it('names a request from a modern server, and leaves it unanswered', async () => {
  const { frames, call } = await open(testSpec('harbour'));
  expect((await call('interrupt')).outcome).toBe('ok');
  expect(frames.flatMap(({ finding }) => finding?.code ?? [])).toEqual(['server-request']);
  expect(frames.filter(({ direction, kind }) => direction === 'out' && kind === 'response')).toEqual([]);
});

it('runs tasks of 2025-11-25 in both directions', async () => {
  const { ask, call, wire } = await open(serverSpec({ name: 'everything', ...npmServer('everything') }));
  ask.mockImplementation(async ({ method }) =>
    method === 'elicitation/create'
      ? '{"action":"accept","content":{"interpretation":"snake"}}'
      : '{"role":"assistant","model":"m","content":{"type":"text","text":"By hand"}}',
  );
  const cancel = new AbortController();
  const [research, sampled, cancelled] = await Promise.all([
    call('simulate-research-query', { topic: 'python', ambiguous: true }),
    call('trigger-sampling-request-async', { prompt: 'hi' }),
    call('simulate-research-query', { topic: 'x' }, { signal: cancel.signal, onProgress: () => cancel.abort() }),
  ]);
  expect(research.text).toContain('Research Report: python (snake)');
  expect(sampled.text).toMatch(/COMPLETED.*By hand/);
  expect(cancelled.outcome).toBe('cancelled');
  expect(wire('in')).toContain('"status":"cancelled"');
}, 40_000);

it('refuses what it has not declared, and names a server that asks for ever', async () => {
  const { connection, call, wire } = await open(testSpec('raw'), { client: { name: 'poor', without: ['sampling'] } });
  expect(wire('out')).toContain('"clientInfo":{"name":"poor"');
  const line = '{"jsonrpc":"2.0","id":9007199254740993,"method":"sampling/createMessage","params":{}}';
  void call('reply', { line });
  await vi.waitUntil(() => wire('out').includes('"id":9007199254740993,"error":{"code":-32601'), 10_000);
  const asking = '{"resultType":"input_required","inputRequests":{"a":{"method":"roots/list"}}}';
  const reply = await call('reply', { line: `{"jsonrpc":"2.0","id":$ID,"result":${asking}}` });
  expect(reply.problem.code).toBe('endless-input');
  expect(connection.link.lostTo).toBeUndefined();
});

it('declares only what the pinned revision has', () => {
  const declared = (revision) => new ClientFeatures({ revision }, { offers: ALL_FEATURES }).capabilities;
  expect(declared('2024-11-05')).toEqual({ sampling: {}, roots: { listChanged: true } });
  expect(declared('2025-06-18').elicitation).toEqual({});
  expect(declared('2025-11-25').tasks.requests).toHaveProperty('elicitation');
  expect(declared('2026-07-28').tasks).toBeUndefined();
  expect(new ClientFeatures({ client: { without: ALL_FEATURES } }, { offers: ALL_FEATURES }).capabilities).toEqual({});
});
