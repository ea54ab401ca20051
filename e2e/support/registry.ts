import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmServer as record, startRegistry } from '../servers/registry.ts';
import { ROOT } from './servers.ts';

/** A real package at the version that is installed here, so that npx runs it from the checkout. */
function installed(name: string) {
  const identifier = `@modelcontextprotocol/server-${name}`;
  const { version } = JSON.parse(readFileSync(join(ROOT, 'node_modules', identifier, 'package.json'), 'utf8'));
  return { identifier, version };
}

const folder = {
  type: 'positional',
  valueHint: 'folder',
  description: 'A folder that it may use',
  format: 'filepath',
  isRequired: true,
};

export const FILES_PACKAGE = Object.values(installed('filesystem')).join('@');

/** A Registry with a server for agents, one that needs a key, and any others. It also keeps npm off the network. */
export function sampleRegistry(home: string, others = []) {
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, '.npmrc'), 'offline=true\nupdate-notifier=false\n');
  return startRegistry([
    record('com.example/files', 'Read, write and search the files in a folder', {
      ...installed('filesystem'),
      packageArguments: [folder],
    }),
    record('com.example/team-files', 'Shared notes and files, with a key', {
      ...installed('memory'),
      environmentVariables: [{ name: 'TEAM_KEY', description: "Your team's key", isRequired: true, isSecret: true }],
    }),
    ...others,
  ]);
}
