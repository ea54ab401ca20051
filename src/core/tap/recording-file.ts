import {
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { formatBytes } from '#shared/format.ts';
import { CAPTURE_FORMAT } from '../capture/format.ts';

const RECORDING_LIMITS = { fileBytes: 32e6, folderBytes: 256e6, outBytes: 1e9 };

/** Takes lines of a capture. `header` is asked for whenever a file is begun. Throws when they cannot be written. */
export type RecordingFile = (lines: string, header: () => string) => void;

function append(path: string, textFor: (size: number, file: number) => string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // Non-blocking, since opening a named pipe could wait for ever.
  const file = openSync(path, constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK, 0o600);
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw new Error(`${path} is not a regular file`);
    if (stats.size === 0) fchmodSync(file, 0o600);
    writeFileSync(file, textFor(stats.size, file));
  } finally {
    closeSync(file);
  }
}

/** The file that `--out` names. A client restarts its servers, so each session is added to what is there. */
export function namedFile(path: string, maxBytes = RECORDING_LIMITS.outBytes): RecordingFile {
  let begun = false;
  return (lines, header) => {
    append(path, (size, file) => {
      if (size > maxBytes) throw new Error(`${path} has reached the limit of ${formatBytes(maxBytes)}`);
      if (size === 0) return header() + lines;
      if (begun) return lines;
      const start = Buffer.alloc(64);
      readSync(file, start, 0, start.length, 0);
      if (!start.includes(CAPTURE_FORMAT)) throw new Error(`${path} is not a capture, so it was left untouched`);
      return `\n${header()}${lines}`;
    });
    begun = true;
  };
}

function prune(folder: string, maxBytes: number): void {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => {
      const stats = statSync(join(folder, name), { throwIfNoEntry: false });
      // Even a tiny file takes a block, which also bounds their number.
      return stats ? [{ name, size: Math.max(stats.size, maxBytes / 2000), time: stats.mtimeMs }] : [];
    });
  let total = 0;
  for (const { name, size } of files.toSorted((a, b) => b.time - a.time || b.name.localeCompare(a.name))) {
    total += size;
    if (total > maxBytes) rmSync(join(folder, name), { force: true });
  }
}

/** Numbered files in the folder that the app reads. Beginning one removes the oldest of all sessions, to keep the bound. */
export function spooledFile(
  folder: string,
  session: string,
  { fileBytes, folderBytes } = RECORDING_LIMITS,
): RecordingFile {
  let [part, written] = [0, 0];
  const path = (): string => join(folder, `${session}-${String(part).padStart(5, '0')}.jsonl`);
  return (lines, header) => {
    if (written >= fileBytes || (written > 0 && !existsSync(path()))) [part, written] = [part + 1, 0];
    if (written === 0 && existsSync(folder)) prune(folder, folderBytes - fileBytes);
    append(path(), (size) => (size === 0 ? header() : '') + lines);
    written += Buffer.byteLength(lines);
  };
}
