import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/servers.ts';
import { builderConfig } from './config.ts';
import { planPackage } from './plan.ts';

const folder = scratchFolder();
writeFileSync(join(folder, 'version'), '41.1.0\n');
const plan = ({ isRelease = false, isFallback = false, env = {}, targets = [] }) =>
  planPackage({ isRelease, targets, env, runtime: { folder, executable: '', isFallback } });

test('a release refuses any runtime but the official download', () => {
  expect(() => plan({ isRelease: true, isFallback: true })).toThrow('ELECTRON_MIRROR');
  expect(() => plan({ isRelease: true, env: { ELECTRON_OVERRIDE_DIST_PATH: folder } })).toThrow("Electron's own");
  expect(plan({ isRelease: true }).config).not.toHaveProperty('electronDist');
});

test('any other build takes the runtime at hand, and says so in its name', () => {
  expect(plan({ isFallback: true })).toMatchObject({
    targets: ['dir'],
    config: { electronDist: folder, electronVersion: '41.1.0', artifactName: expect.stringContaining('-dev') },
  });
});

test('given credentials, a build that cannot be signed fails', () => {
  expect(builderConfig({})).toMatchObject({ mac: { identity: '-' }, win: { forceCodeSigning: false } });
  expect(builderConfig({ CSC_LINK: 'a.p12', WIN_CSC_LINK: 'b.pfx' })).toMatchObject({
    mac: { hardenedRuntime: true, forceCodeSigning: true },
    win: { forceCodeSigning: true },
  });
});

test('every file that the configuration names exists', () => {
  const files = JSON.stringify(builderConfig({ CSC_LINK: 'a.p12' })).match(/resources\/[\w./-]+/g);
  expect(files.length).toBeGreaterThan(8);
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});

test('a deb can be built in a checkout with no home page, and depends on what Electron loads', () => {
  const workflow = { GITHUB_SERVER_URL: 'https://example.com', GITHUB_REPOSITORY: 'team/sonde' };
  expect(builderConfig(workflow).extraMetadata.homepage).toBe('https://example.com/team/sonde');
  expect(builderConfig({})).toMatchObject({
    extraMetadata: { homepage: '' },
    deb: { depends: expect.arrayContaining(['libgbm1', 'libasound2t64 | libasound2']) },
  });
});
