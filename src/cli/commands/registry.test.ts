import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FILES_PACKAGE, sampleRegistry } from '../../../e2e/support/registry.ts';
import { homeEnv, ROOT, scratchFolder, sonde } from '../../../e2e/support/servers.ts';

async function setUp() {
  const home = scratchFolder();
  const registry = await sampleRegistry(home);
  onTestFinished(() => registry.close());
  const run = (...args) => sonde(args, { cwd: ROOT, env: { ...homeEnv(home), SONDE_REGISTRY_URL: registry.url } });
  return { home, registry, run };
}

test('searches live and stored servers, and offline only the stored ones', async () => {
  const { run, registry } = await setUp();
  expect((await run('registry', 'sync')).stdout).toContain('holds 1 server');
  expect((await run('registry', 'search', 'files')).stdout).toMatch(/com.example\/files[^]*com.example\/team-files/);
  expect((await run('registry', 'show', 'com.example/team-files')).stdout).toContain(
    '--arg TEAM_KEY=… (required, secret)',
  );
  expect(await run('registry', 'show', 'com.example/nope')).toMatchObject({ status: 2 });
  registry.close();
  const { servers, snapshot } = JSON.parse((await run('registry', 'search', 'files', '--json')).stdout);
  expect(servers).toMatchObject([{ name: 'com.example/files' }]);
  expect(snapshot.note).toMatch(/old\. It could not be refreshed/);
});

test('starts a real package only once approved, and saves it', { timeout: 90_000 }, async () => {
  const { run, home } = await setUp();
  const files = ['com.example/files', '--arg', `folder=${home}`];
  expect(await run('registry', 'start', ...files)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(FILES_PACKAGE),
  });
  await run('registry', 'approve', ...files);
  expect(await run('registry', 'start', ...files)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('list_directory'),
  });
  expect((await run('call', 'list_allowed_directories', '--saved', 'files')).stdout).toContain(home);
  expect((await run('registry', 'approve', 'com.example/files', '--revoke')).stdout).toContain('1 approval');
  expect((await run('registry', 'start', ...files)).status).toBe(2);
});

test('a person may give a key, which is shown and logged nowhere', { timeout: 90_000 }, async () => {
  const { run, home } = await setUp();
  const team = ['registry', 'start', 'com.example/team-files', '--arg', 'TEAM_KEY=very-private-key'];
  const [refused, started] = [await run(...team), await run(...team, '--yes')];
  expect([refused.status, started.status]).toEqual([2, 0]);
  const stored = ['audit.jsonl', 'servers.json'].map((name) => readFileSync(join(home, 'sonde', name), 'utf8'));
  expect(JSON.stringify([refused, started, stored])).not.toContain('very-private-key');
});
