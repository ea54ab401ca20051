// npm test [-- unit|e2e [FILTER...]]
import { findElectron } from './electron-runtime.ts';
import { build, fail, run } from './run.ts';
import { ensureLibraries, ensurePrograms, withDisplay } from './system-packages.ts';

const [suite, ...filters] = process.argv.slice(2);
if (suite && suite !== 'unit' && suite !== 'e2e') fail('Usage: npm test [-- unit|e2e [FILTER...]]');

const { executable } = findElectron();
ensureLibraries(executable);
ensurePrograms({ curl: 'curl', git: 'git' });
// Unit tests need the build too: workers and the command run from `out/`.
build();

if (suite !== 'e2e') {
  const vitest = [
    'node_modules/vitest/vitest.mjs',
    'run',
    ...(filters.length ? ['--passWithNoTests'] : []),
    ...filters,
  ];
  run([process.execPath, ...vitest, '--project=node']);
  run([executable, ...vitest, '--project=electron'], { ELECTRON_RUN_AS_NODE: '1' });
}
if (suite !== 'unit') run(withDisplay(['playwright', 'test', ...filters]));
