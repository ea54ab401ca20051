import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';

// No test may read or write the real home folder.
const home = mkdtempSync(join(tmpdir(), 'sonde-test-'));
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, 'AppData'),
  XDG_CONFIG_HOME: join(home, '.config'),
  SONDE_HOME: join(home, 'sonde'),
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: 1 });
