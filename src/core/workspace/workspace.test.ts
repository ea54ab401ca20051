import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { dataPath } from '#core/paths.ts';
import { scratchFolder } from '../../../e2e/support/servers.ts';
import { Workspace } from './workspace.ts';

beforeEach(() => void (process.env.SONDE_HOME = scratchFolder()));

const names = async () => (await new Workspace().servers()).map(({ spec }) => spec.name);

test('typed secrets are kept apart from the server, and go with it', async () => {
  const workspace = new Workspace();
  const spec = serverSpec({
    name: 'app',
    command: 'app',
    args: ['postgres://app:app@db/app'],
    env: { API_KEY: 'planted-secret' },
  });
  const id = await workspace.add(spec);
  expect((await workspace.server(id)).spec).toMatchObject({
    command: 'app',
    args: ['postgres://app:${secret:password}@db/app'],
    env: { API_KEY: '${secret:API_KEY}' },
  });
  await workspace.update(id, { ...(await workspace.server(id)).spec, name: 'renamed' });
  expect(await new Workspace().unsealed(await workspace.server(id))).toEqual({ ...spec, name: 'renamed' });
  if (process.platform !== 'win32') expect(statSync(dataPath('secrets.json')).mode & 0o777).toBe(0o600);
  await workspace.remove(id);
  expect(readFileSync(dataPath('secrets.json'), 'utf8')).not.toContain('planted-secret');
});

test('an imported file is followed, overridden and trimmed without being touched', async () => {
  const file = join(scratchFolder(), 'mcp.json');
  const text = JSON.stringify({ mcpServers: { one: { command: 'a' }, two: { command: 'b' } } });
  writeFileSync(file, text);
  const workspace = new Workspace();
  await workspace.importFile(file);
  const [one, two] = await workspace.servers();
  await workspace.update(one.id, { ...one.spec, command: 'edited' });
  await workspace.remove(two.id);
  expect(await workspace.servers()).toMatchObject([{ overridden: true, spec: { command: 'edited' } }]);
  workspace.revert(one.id);
  expect(await workspace.servers()).toEqual([one]);
  expect(readFileSync(file, 'utf8')).toBe(text);
  writeFileSync(file, '{"mcpServers": {"one": {');
  expect(await workspace.groups()).toMatchObject([
    { servers: [one], problems: [{ message: expect.stringContaining('line') }] },
  ]);
});

test('opens what version 1 stored', async () => {
  cpSync(join(import.meta.dirname, 'fixtures/v1'), dataPath(), { recursive: true });
  const workspace = new Workspace();
  expect(await names()).toEqual(['sample-library', 'staging']);
  expect((await workspace.unsealed(await workspace.server('s1a2b3c4d'))).headers).toEqual({
    Authorization: 'Bearer sample-token',
  });
});

test('a newer file is refused untouched, and a damaged one is set aside', async () => {
  writeFileSync(dataPath('servers.json'), '{"version": 99}');
  expect(() => new Workspace().addSample()).toThrow(/newer version/);
  expect(readFileSync(dataPath('servers.json'), 'utf8')).toBe('{"version": 99}');
  writeFileSync(dataPath('servers.json'), '{"version": 1, "add');
  await expect(names()).rejects.toThrow(/set aside/);
  expect(readdirSync(dataPath())).toEqual([expect.stringContaining('servers.json.damaged')]);
  expect(await names()).toEqual([]);
});
