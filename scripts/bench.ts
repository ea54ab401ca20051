import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findElectron } from './electron-runtime.ts';
import { build, run } from './run.ts';
import { ensureLibraries, withDisplay } from './system-packages.ts';

ensureLibraries(findElectron().executable);
build();

const scratch = mkdtempSync(join(tmpdir(), 'sonde-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// Extra CAs slow the start of every Node process, and the Inspector would not pass them to its server.
run(withDisplay(['tsx', 'bench/run.ts', ...process.argv.slice(2)]), {
  SONDE_HOME: join(scratch, 'sonde'),
  NODE_EXTRA_CA_CERTS: undefined,
});
