import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dataPath } from '#core/paths.ts';

/**
 * Chromium's profile. The single-instance lock lives there too, so each SONDE_HOME has an app of its own.
 * Where the lock cannot be made the app would leave without a word, so a folder for this run stands in.
 */
export function profileFolder(): string {
  const folder = dataPath('window');
  const trial = join(folder, `trial-${process.pid}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(trial, '');
    rmSync(trial);
    return folder;
  } catch {
    const temporary = mkdtempSync(join(tmpdir(), 'sonde-window-'));
    process.once('exit', () => rmSync(temporary, { recursive: true, force: true }));
    return temporary;
  }
}
