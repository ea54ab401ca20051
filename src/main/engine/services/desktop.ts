import { z } from 'zod';
import type { Handlers } from '#shared/contract/index.ts';
import { dataPath } from '#core/paths.ts';
import { StoredFile } from '#core/stored-file.ts';
import type { Engine } from '../engine.ts';

const MAX_RECENT_FILES = 10;

export function service(engine: Engine): Handlers<'desktop'> {
  const recent = new StoredFile(dataPath('recent.json'), 1, z.object({ files: z.array(z.string()).default([]) }));
  const show = ({ files }: { files: string[] }): string[] => {
    void engine.host.showRecentFiles(files);
    return files;
  };
  const change = (next: (files: string[]) => string[]): string[] =>
    show(recent.update((data) => void (data.files = next(data.files))));

  return {
    recentFiles: () => show(recent.read()),
    addRecentFile: (path) => change((files) => [...new Set([path, ...files])].slice(0, MAX_RECENT_FILES)),
    clearRecentFiles: () => change(() => []),
    installCommand: async () => (await import('#core/command-launcher.ts')).installCommand(),
  };
}
