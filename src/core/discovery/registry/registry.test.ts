import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { dataPath } from '#core/paths.ts';
import { npmServer, startRegistry } from '../../../../e2e/servers/registry.ts';
import { isApproved, lastRequest } from './approvals.ts';
import { Registry } from './registry.ts';
import { Snapshot } from './snapshot.ts';

const filler = (count) =>
  Array.from({ length: count }, (_, n) => npmServer(`com.filler/thing-${n}`, `Filler number ${n}`));
const keyed = npmServer('com.example/weather-pro', 'Weather with a key', {
  environmentVariables: [{ name: 'PRO_KEY' }],
});
const remote = {
  name: 'com.example/weather-cloud',
  version: '1.0.0',
  description: 'Hosted',
  remotes: [{ type: 'sse', url: 'https://example.com' }],
};
const WHOLE = { waitMs: Infinity, force: true };

async function setUp(servers) {
  const mock = await startRegistry(servers);
  vi.stubEnv('SONDE_REGISTRY_URL', mock.url);
  onTestFinished(() => mock.close());
  const open = () => {
    const registry = new Registry();
    onTestFinished(() => registry.stop());
    return registry;
  };
  return { mock, open, registry: open(), path: new Snapshot(mock.url).path };
}
const names = (registry, query) => registry.searchSnapshot(query, 8).map((entry) => entry.name);

test('stores only what agents may start, while a person finds the rest live', async () => {
  const { registry, path } = await setUp([
    npmServer('com.example/weather', 'Forecasts'),
    keyed,
    remote,
    { name: 'broken', packages: 7 },
    ...filler(250),
  ]);
  const { servers, snapshot } = await registry.search('weather', 20, WHOLE);
  expect(servers.map((server) => server.name)).toEqual(['com.example/weather', keyed.name, remote.name]);
  expect(snapshot).toMatchObject({ servers: 251, complete: true });
  expect(names(registry, 'weather')).toEqual(['com.example/weather']);
  expect(readFileSync(path, 'utf8')).not.toMatch(/weather-pro|PRO_KEY|weather-cloud/);
});

test('ranks by rare words, in names first, whatever their ending', async () => {
  const { registry } = await setUp([
    npmServer('io.github.ann/postgres', 'Run a query against a database'),
    npmServer('io.github.bob/notes', 'Notes, kept in a Postgres database'),
    npmServer('io.github.cy/github', 'Issues and pull requests'),
    npmServer('io.github.di/starter', 'Start here'),
  ]);
  await registry.refresh(WHOLE);
  expect(names(registry, 'I need a tool for Postgres queries')).toEqual([
    'io.github.ann/postgres',
    'io.github.bob/notes',
  ]);
  expect(names(registry, 'github')).toEqual(['io.github.cy/github']);
  expect(names(registry, 'io.github.bob/notes')).toEqual(['io.github.bob/notes']);
  expect(names(registry, '?!')).toEqual([]);
});

test('refreshes only what changed: new, updated, deleted, rolled back, and newly in need of a key', async () => {
  const { mock, registry, path } = await setUp(
    ['a', 'b', 'c', 'd'].map((name) => npmServer(`com.example/${name}`, 'tide')).concat(filler(250)),
  );
  await registry.refresh(WHOLE);
  mock.publish(npmServer('com.example/d', 'tide', {}, '2.0.0'));
  await registry.refresh(WHOLE);
  mock.publish(npmServer('com.example/a', 'tide', {}, '1.1.0'));
  mock.publish(npmServer('com.example/b', 'tide', { environmentVariables: [{ name: 'K' }] }, '2.0.0'));
  mock.publish(npmServer('com.example/e', 'tide'));
  mock.remove('com.example/c');
  mock.remove('com.example/d');
  mock.requests.length = 0;
  await registry.refresh(WHOLE);
  expect(
    registry
      .searchSnapshot('tide', 8)
      .map(({ name, version }) => `${name.at(-1)} ${version}`)
      .toSorted(),
  ).toEqual(['a 1.1.0', 'd 1.0.0', 'e 1.0.0']);
  expect(mock.requests.filter((url) => url.pathname === '/v0.1/servers')).toHaveLength(1);
  expect(readFileSync(path, 'utf8')).not.toMatch(/com\.example\/[bc]/);
});

test('answers from what has arrived, and a later run takes up the sync, even after a torn write', async () => {
  const { mock, open, registry, path } = await setUp(filler(350));
  mock.intercept = () => (mock.requests.length > 2 ? new Promise(() => {}) : undefined);
  await registry.refresh({ waitMs: 0 });
  await expect.poll(() => mock.requests.length).toBe(3);
  expect(registry.status()).toMatchObject({ servers: 200, complete: false, note: expect.stringContaining('partial') });
  expect(names(registry, 'filler')).toHaveLength(8);
  registry.stop();

  writeFileSync(path, readFileSync(path, 'utf8').slice(0, -50));
  mock.intercept = undefined;
  mock.remove('com.filler/thing-0');
  const later = open();
  await later.refresh(WHOLE);
  expect(mock.requests[3].search).toBe(mock.requests[1].search);
  expect(later.status()).toMatchObject({ servers: 349, complete: true });
});

test('serves a stored snapshot offline, with its age', async () => {
  const { mock, registry, path } = await setUp([]);
  mock.close();
  await expect(registry.search('tides', 8, WHOLE)).rejects.toThrow(/could not be reached/);
  cpSync(new URL('fixtures/snapshot-version-1.jsonl', import.meta.url), path);
  const { servers, snapshot } = await registry.search('tides', 8, WHOLE);
  expect(servers).toMatchObject([{ name: 'com.example/tides' }]);
  expect(snapshot.note).toMatch(/is \d+ \w+ old\. It could not be refreshed/);
  expect(await registry.lookUp('com.example/tides')).toMatchObject({ version: '1.2.0' });
});

test('leaves a newer snapshot alone, and stops at a list that does not end', async () => {
  const { mock, registry, path } = await setUp([]);
  mock.intercept = () => [200, { servers: [], metadata: { nextCursor: 'same' } }];
  expect(await registry.refresh(WHOLE)).toMatchObject({ code: 'registry-endless' });
  writeFileSync(path, '{"version":2}');
  await expect(registry.refresh(WHOLE)).rejects.toThrow(/newer version/);
  expect(readFileSync(path, 'utf8')).toBe('{"version":2}');
});

test('an approval is of one whole command', () => {
  cpSync(new URL('fixtures/approvals-version-1.json', import.meta.url), dataPath('registry-approvals.json'));
  expect(isApproved('com.example/tides', { env: {}, command: 'npx', args: ['-y', 'tides@1.2.0'] })).toBe(true);
  expect(isApproved('com.example/tides', { env: {}, command: 'npx', args: ['-y', 'tides@1.3.0'] })).toBe(false);
  expect(lastRequest('com.example/files')).toEqual({ dir: '/data' });
});
