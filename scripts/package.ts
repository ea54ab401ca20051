// npm run package [-- [--release] [--out FOLDER] [TARGET...]]
import { parseArgs } from 'node:util';
import { build as pack, Platform } from 'electron-builder';
import { messageOf } from '#shared/problem.ts';
import { findElectron } from './electron-runtime.ts';
import { planPackage } from './package/plan.ts';
import { build, fail } from './run.ts';

// A workflow passes a secret that was never given as an empty variable, which electron-builder would take for a path.
for (const [name, value] of Object.entries(process.env)) if (value === '') delete process.env[name];

try {
  const { values, positionals } = parseArgs({
    options: { release: { type: 'boolean', default: false }, out: { type: 'string', default: 'release' } },
    allowPositionals: true,
  });
  const { targets, config } = planPackage({
    isRelease: values.release,
    targets: positionals,
    runtime: findElectron(),
    env: process.env,
  });
  build();
  await pack({
    [Platform.current().buildConfigurationKey]: targets,
    config: { ...config, directories: { ...config.directories, output: values.out } },
    publish: 'never',
  });
} catch (error) {
  fail(messageOf(error));
}
