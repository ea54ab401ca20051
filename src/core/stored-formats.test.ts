import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { readPage, tableUnder } from '../../e2e/support/docs.ts';

const inCore = (...paths) => paths.map((path) => `src/core/${path}`);
const inWindow = (sample) => [`e2e/fixtures/${sample}`, 'e2e/survive-formats.spec.ts'];
const COLLECTION = inCore('collections/fixtures/version-1.sonde.json', 'collections/file.test.ts');
const SNAPSHOT = inCore('doctor/fixtures/snapshot-v1.json', 'doctor/snapshot.test.ts');

/** Each format's sample of its current version, and the test that opens it. A new version adds a sample beside the old. */
const SAMPLES = {
  Collection: COLLECTION,
  Capture: inCore('capture/fixtures/version-1.jsonl', 'capture/format.test.ts'),
  Snapshot: SNAPSHOT,
  'Policy file': ['docs/examples/discovery-policy.json', 'src/cli/commands/publish.test.ts'],
  'servers.json': inCore('workspace/fixtures/v1/servers.json', 'workspace/workspace.test.ts'),
  'secrets.json': inCore('connection/auth/fixtures/secrets-v1.json', 'connection/auth/oauth.test.ts'),
  'settings.json': inWindow('home/settings.json'),
  'recent.json': inWindow('home/recent.json'),
  'traffic.sqlite': inWindow('traffic-version-1.sql'),
  'environments.json': inCore('collections/fixtures/home/environments.json', 'collections/environments.test.ts'),
  'collections.json': inCore('collections/fixtures/home/collections.json', 'collections/environments.test.ts'),
  'collections/': COLLECTION,
  'taps/': inCore('tap/fixtures/recording-version-1.jsonl', 'tap/follower.test.ts'),
  'backups/': inCore('config/fixtures/stored/changes-version-1.json', 'config/install.test.ts'),
  'catalogs/': inCore('discovery/fixtures/catalog-version-1.json', 'discovery/known-catalogs.test.ts'),
  'last-seen/': SNAPSHOT,
  'monitors.json': inCore('doctor/monitor/fixtures/monitors-v1.json', 'doctor/monitor/watch.test.ts'),
  'monitor/': inCore('doctor/monitor/fixtures/history-v1.jsonl', 'doctor/monitor/watch.test.ts'),
  'registry/': inCore('discovery/registry/fixtures/snapshot-version-1.jsonl', 'discovery/registry/registry.test.ts'),
  'registry-approvals.json': inCore(
    'discovery/registry/fixtures/approvals-version-1.json',
    'discovery/registry/registry.test.ts',
  ),
  'audit.jsonl': inCore('discovery/guard/fixtures/audit-version-1.jsonl', 'discovery/guard/audit.test.ts'),
  'window/': inWindow('home/window/bounds.json'),
};

const versioned = tableUnder('docs/formats.md', 'Files and formats').flatMap(([names, versions]) => {
  const version = /\d+/.exec(versions)?.[0];
  const files = names.match(/(?<=`)[\w./-]+(?=`)/g) ?? [names.split(',')[0].trim()];
  return version ? files.map((name) => ({ name, version })) : [];
});

test('each format with a version has a sample', () => {
  expect(versioned.map(({ name }) => name).toSorted()).toEqual(Object.keys(SAMPLES).toSorted());
});

test.each(versioned)('the sample of $name is of version $version, and a test opens it', ({ name, version }) => {
  const [sample, opener] = SAMPLES[name];
  expect(/(?:"version":|user_version =) ?(\d+)/.exec(readPage(sample))?.[1]).toBe(version);
  // A sample data folder is opened whole.
  const opened = /fixtures\/(home|v1)\//.exec(sample)?.[1] ?? basename(sample);
  expect(readPage(opener)).toMatch(new RegExp(`['/]${opened}['\`]`));
});
