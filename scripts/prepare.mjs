// Builds the package when npm packs it, or installs it from git. Plain JavaScript, since nothing may be installed yet.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * In `npm install --global GIT_URL`, npm's own install in its temporary clone inherits --global. It moves aside the
 * folder that the package and Electron are being unpacked into, and links the clone there. This puts that folder back.
 */
function undoGlobalLink() {
  const { npm_config_global_prefix: prefix = '', npm_package_name: name = '' } = process.env;
  const modules = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const installed = join(modules, name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  // An earlier version is moved aside under the same kind of name, but it has a manifest.
  const unpacking = readdirSync(modules).find(
    (folder) => folder.startsWith(`.${name}-`) && !existsSync(join(modules, folder, 'package.json')),
  );
  if (unpacking) renameSync(join(modules, unpacking), installed);
  else mkdirSync(installed);
}

// From git, npm runs this twice: in that install, which sets this variable, and again to pack the clone.
if (process.env._PACOTE_NO_PREPARE_) undoGlobalLink();
else process.exitCode = spawnSync('npm run -s build', { shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
