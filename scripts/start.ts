import { resolve } from 'node:path';
import { sandboxFlags } from '#core/sandbox-flags.ts';
import { findElectron } from './electron-runtime.ts';
import { build, fail, run } from './run.ts';
import { ensureLibraries, hasDisplay } from './system-packages.ts';

if (!hasDisplay()) {
  fail(
    'Sonde needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set.\n' +
      'Start it from a desktop, or under a virtual display: xvfb-run -a npm start\n' +
      'The command needs no display: npm run build && node bin/sonde.mjs --help',
  );
}

const { executable } = findElectron();
ensureLibraries(executable);
build();

const app = resolve('.');
// npm runs scripts in the package's folder, but a FILE argument is relative to where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
run([executable, app, ...sandboxFlags(), ...process.argv.slice(2)], { ELECTRON_RUN_AS_NODE: undefined });
