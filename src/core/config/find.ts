import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, problemOf } from '#shared/problem.ts';
import { existingConfigFiles } from './locations.ts';
import { readConfigFile, type ParsedConfig } from './read.ts';

export interface FoundConfig extends ParsedConfig {
  file: string;
}

/** Every client's config for this user, and for a project if one is named. A file that cannot be read has a problem. */
export async function findConfigs(projectDir?: string): Promise<FoundConfig[]> {
  if (projectDir && !statSync(projectDir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError({
      code: 'no-such-folder',
      message: `${resolve(projectDir)} is not a folder.`,
      fix: 'Choose a project folder.',
    });
  }
  const located = [...existingConfigFiles(), ...(projectDir ? existingConfigFiles(projectDir) : [])];
  const found = await Promise.all(
    [...new Map(located.map(({ file, client }) => [file, client]))].map(async ([file, client]) => {
      try {
        return { file, ...(await readConfigFile(file)) };
      } catch (error) {
        return { file, client, servers: [], problems: [problemOf(error)] };
      }
    }),
  );
  return found.filter(({ servers, problems }) => servers.length + problems.length > 0);
}
