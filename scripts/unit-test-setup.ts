import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll } from 'vitest';
import { homeEnv } from '../e2e/support/servers.ts';

// No test may read or write the real home folder.
const home = mkdtempSync(join(tmpdir(), 'sonde-test-'));
Object.assign(process.env, homeEnv(home));
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: 1 });
