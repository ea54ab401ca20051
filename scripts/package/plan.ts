import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import type { ElectronRuntime } from '../electron-runtime.ts';
import { builderConfig } from './config.ts';

interface Request {
  isRelease: boolean;
  targets: string[];
  runtime: ElectronRuntime;
  env: NodeJS.ProcessEnv;
}

/** What to build, and on which runtime. No targets means this system's installers. */
export function planPackage({ isRelease, targets, runtime, env }: Request): {
  targets: string[];
  config: Configuration;
} {
  const config = builderConfig(env);
  if (isRelease) {
    if (runtime.isFallback || env.ELECTRON_OVERRIDE_DIST_PATH) {
      throw new Error(
        `A release is built only on Electron's own download, and the runtime here is ${runtime.folder}.\n` +
          'Unset ELECTRON_OVERRIDE_DIST_PATH, and if the download is out of reach, set ELECTRON_MIRROR and run: npx install-electron',
      );
    }
    return { targets, config };
  }
  return {
    targets: targets.length > 0 ? targets : ['dir'],
    config: {
      ...config,
      artifactName: config.artifactName?.replace('${version}', '${version}-dev'),
      electronDist: runtime.folder,
      electronVersion: readFileSync(join(runtime.folder, 'version'), 'utf8').trim(),
    },
  };
}
