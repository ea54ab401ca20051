// The samples are what version 1 wrote. Never change them: add new ones beside them. Other formats have theirs beside their code.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../scripts/electron-runtime.ts';
import { type App, expect, test } from './support/app.ts';
import { invoke, notices } from './support/engine.ts';
import { runProgram } from './support/installed.ts';

const FIXTURES = join(import.meta.dirname, 'fixtures');

/** On Electron's Node, since Node 20 has no SQLite. */
async function writeStore(app: App, sql: string) {
  const script =
    'new (require("node:sqlite").DatabaseSync)(process.argv[1]).exec(fs.readFileSync(process.argv[2], "utf8"))';
  const files = [join(app.env.SONDE_HOME, 'traffic.sqlite'), app.write('store.sql', sql)];
  const written = await runProgram(findElectron().executable, ['-e', script, ...files], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  expect(written.status, written.stderr).toBe(0);
  return files[0];
}

test('a data folder of version 1 opens, and a store of a newer version is left untouched', async ({ app }) => {
  cpSync(join(FIXTURES, 'home'), app.env.SONDE_HOME, { recursive: true });
  await writeStore(app, readFileSync(join(FIXTURES, 'traffic-version-1.sql'), 'utf8'));
  await app.launch();
  expect(await invoke(app, 'app.settings')).toMatchObject({ storeLimitMb: 250, secretsWithoutKeychain: 'file' });
  expect(await invoke(app, 'desktop.recentFiles')).toEqual(['/home/ada/tides/mcp.json']);
  expect(await app.page.evaluate(() => outerWidth)).toBe(990);
  expect(await invoke(app, 'app.recall', '["tool","d2d946d4-049d32da","echo",0]')).toContain('high water');
  const [call] = await invoke(app, 'calls.recent');
  expect(call).toMatchObject({ serverName: 'tides', subject: 'echo', outcome: 'ok' });
  expect((await invoke(app, 'calls.get', call.id)).params).toContain('high water');
  expect(await invoke(app, 'traffic.frame', { id: call.responseFrameId, reveal: false })).toMatchObject({
    source: { name: 'tides' },
    pairId: call.requestFrameId,
    text: expect.stringContaining('ECHO:high water'),
  });
  await expect(notices(app)).toBeEmpty();
  await app.electron.close();

  const store = await writeStore(app, 'PRAGMA user_version = 999');
  const newer = readFileSync(store);
  await app.launch();
  await expect(notices(app)).toContainText('traffic.sqlite was written by a newer version');
  await app.electron.close();
  expect(readFileSync(store).equals(newer)).toBe(true);
});
