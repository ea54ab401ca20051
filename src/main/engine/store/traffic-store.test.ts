import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Redactor } from '#core/secrets/redactor.ts';
import { Recorder } from '#core/wire/recorder.ts';
import { scratchFolder } from '../../../../e2e/support/servers.ts';
import { Database } from './database.ts';
import { TrafficStore } from './traffic-store.ts';

const ALL = { sourceId: null, query: '' };
const log = (data) =>
  JSON.stringify({ jsonrpc: '2.0', method: 'notifications/message', params: { level: 'info', data } });

function open({ limit = 1e9, producer } = {}) {
  const database = new Database((error) => expect.unreachable(error), join(scratchFolder(), 'traffic.sqlite'));
  const redactor = new Redactor();
  const store = new TrafficStore(database, { redactor, limitBytes: () => limit, onChange() {}, onSources() {} });
  onTestFinished(() => (store.flush(), database.close()));
  const recorderFor = (name) => new Recorder((frame) => store.add({ id: name, name }, frame, producer));
  const texts = async (filter) =>
    (await Array.fromAsync(store.matching({ ...ALL, ...filter }))).map(({ text }) => text);
  return { database, redactor, store, recorderFor, texts };
}

function callOnce(recorder) {
  recorder.record(
    'out',
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"sound","arguments":{"at":"100%"}}}',
  );
  recorder.record('in', '{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"Too Deep"}}');
}

test.each([
  ['method:tools', [0, 1]],
  ['is:error', [1]],
  ['is:log', [2, 3]],
  ['-is:log is:received', [1]],
  ['server:two', [3]],
  ['id:1 is:sent', [0]],
  ['"too deep"', [1]],
  ['"name":"sound"', [0]],
  ['%', [0]],
  ["' OR 1=1 --", []],
])('the filter %s', async (query, expected) => {
  const { recorderFor, texts } = open();
  const one = recorderFor('one');
  callOnce(one);
  one.note('in', 'stderr', 'warming up');
  recorderFor('two').record('in', log('hello'));
  const all = await texts();
  expect(await texts({ query })).toEqual(expected.map((index) => all[index]));
});

test('a request gets the status and latency of its response', () => {
  const { recorderFor, store } = open();
  callOnce(recorderFor('one'));
  store.flush();
  const [request, response] = store.page(ALL, null, null, 10).rows;
  expect(response.latencyMs).toBeTypeOf('number');
  expect(request).toMatchObject({ status: '-32602', failed: true, pairId: response.id, latencyMs: response.latencyMs });
});

test('any bytes come back as they went in', () => {
  const { recorderFor, store } = open();
  const recorder = recorderFor('one');
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit: 'binary' }),
        fc.constant('a\0b'),
        fc.uint8Array().map((bytes) => Uint8Array.of(0xff, ...bytes)),
      ),
      (data) => {
        const { text, base64 } = store.frame(recorder.note('in', 'stderr', data).id);
        expect(base64 ? Buffer.from(base64, 'base64') : Buffer.from(text)).toEqual(Buffer.from(data));
      },
    ),
  );
});

test('a secret is in no column', () => {
  const { database, recorderFor, redactor, store } = open();
  redactor.add('KEY', 'planted-secret');
  const recorder = recorderFor('one');
  recorder.record('in', log('using planted-secret'), {
    http: { method: 'GET', url: 'http://localhost/?k=planted-secret', requestHeaders: {} },
  });
  recorder.record('in', Uint8Array.of(0xff, ...Buffer.from('planted-secret')));
  store.flush();
  expect(JSON.stringify(database.all('SELECT *, CAST(body AS TEXT) FROM frames'))).not.toContain('planted');
  expect(store.page(ALL, null, null, 10).rows.map(({ redacted }) => redacted)).toEqual([true, true]);
});

test('positions hold while older frames are found and newer ones come', async () => {
  const { recorderFor, store } = open();
  const recorder = recorderFor('one');
  for (let index = 0; index < 25_000; index++) recorder.record('in', log(`n${index}`));
  store.flush();
  expect(store.page(ALL, null, null, 2)).toMatchObject({
    from: -2,
    searching: true,
    rows: [{ subject: 'n24998' }, { subject: 'n24999' }],
  });
  recorder.record('in', log('new'));
  await expect
    .poll(() => store.page(ALL, null, null, 1), { timeout: 20_000 })
    .toMatchObject({ start: -25_000, end: 1, searching: false });
  expect(store.page(ALL, -1, null, 2).rows.map(({ subject }) => subject)).toEqual(['n24999', 'new']);
  expect(store.page(ALL, -25_000, null, 1).rows[0].subject).toBe('n0');
});

test('at its limit logs go before calls, and one row counts what went', async () => {
  const { database, recorderFor, store, texts } = open({ limit: 1e6 });
  const recorder = recorderFor('one');
  callOnce(recorder);
  for (let index = 0; index < 20_000; index++) recorder.record('in', log(`n${index}`));
  store.flush();
  await expect.poll(() => database.usedBytes(), { timeout: 20_000 }).toBeLessThan(0.9e6 + 1);
  const kept = await texts({ query: 'is:log' });
  expect(kept.at(-1)).toContain('n19999');
  expect(await texts({ query: 'method:tools/call' })).toHaveLength(2);
  expect(await texts({ sourceId: 'one', query: 'is:gap' })).toEqual([
    expect.stringContaining(`${(20_000 - kept.length).toLocaleString('en-US')} frames`),
  ]);
});

test('a server that outruns the store is paused until it has caught up', () => {
  const producer = { setPaused: vi.fn() };
  const { recorderFor, store } = open({ producer });
  const recorder = recorderFor('one');
  for (let index = 0; index < 70; index++) recorder.note('in', 'stderr', 'x'.repeat(1e6));
  expect(producer.setPaused.mock.calls).toEqual([[true]]);
  store.flush();
  expect(producer.setPaused.mock.calls).toEqual([[true], [false]]);
});
