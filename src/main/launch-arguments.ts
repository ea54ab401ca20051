import { posix, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Launch } from '#shared/contract/app.ts';

/** Reads `[FILE]... [-- COMMAND...]`. Switches belong to Chromium, and an unpackaged app's first word is its own folder. */
export function parseLaunch(argv: string[], cwd: string, isPackaged: boolean, platform = process.platform): Launch {
  const { resolve } = platform === 'win32' ? win32 : posix;
  // A Linux desktop hands over what is dropped on the app's icon as a URL.
  const pathOf = (file: string): string =>
    file.startsWith('file:///') ? fileURLToPath(file, { windows: platform === 'win32' }) : resolve(cwd, file);
  const dashes = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const files = argv.slice(1, dashes).filter((arg) => !arg.startsWith('-'));
  const words = argv.slice(dashes + 1);
  return {
    files: files.slice(isPackaged ? 0 : 1).map(pathOf),
    command: words.length > 0 ? { words, cwd } : undefined,
  };
}
