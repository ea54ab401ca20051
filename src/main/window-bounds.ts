import { readFileSync, writeFileSync } from 'node:fs';
import type { BrowserWindow, Rectangle } from 'electron';

const VERSION = 1;
const DEFAULT_SIZE = { width: 1440, height: 900 };
const SAVE_AFTER_MS = 500;

type Saved = Partial<Rectangle> & { version?: number; maximized?: boolean };

/** Not a `StoredFile`: this is read before the window can open, and losing it costs nothing. */
function read(file: string): Saved {
  try {
    return { ...(JSON.parse(readFileSync(file, 'utf8')) as Saved) };
  } catch {
    return {};
  }
}

/** Where the window was, moved and shrunk to fit a screen that is still there. The first work area is the main one. */
export function savedBounds(file: string, workAreas: Rectangle[]): Partial<Rectangle> & { maximized: boolean } {
  const saved = read(file);
  const isValid = saved.version === VERSION && [saved.x, saved.y, saved.width, saved.height].every(Number.isInteger);
  const { x = Number.NaN, y = Number.NaN, width, height } = { ...DEFAULT_SIZE, ...(isValid ? saved : {}) };
  const home = workAreas.find(
    (area) =>
      x + width / 2 >= area.x && x + width / 2 < area.x + area.width && y + height > area.y && y < area.y + area.height,
  );
  const area = home ?? workAreas[0] ?? DEFAULT_SIZE;
  const size = { width: Math.min(width, area.width), height: Math.min(height, area.height) };
  const place = home && {
    x: Math.max(home.x, Math.min(x, home.x + home.width - size.width)),
    y: Math.max(home.y, Math.min(y, home.y + home.height - size.height)),
  };
  return { ...size, ...place, maximized: isValid && saved.maximized === true };
}

export function rememberBounds(window: BrowserWindow, file: string): void {
  let timer: NodeJS.Timeout | undefined;
  const save = (): void => {
    clearTimeout(timer);
    if (window.isDestroyed() || (read(file).version ?? 0) > VERSION) return;
    const saved: Saved = { version: VERSION, ...window.getNormalBounds(), maximized: window.isMaximized() };
    try {
      writeFileSync(file, JSON.stringify(saved), { mode: 0o600 });
    } catch {
      // The engine reports a full or read-only folder.
    }
  };
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  };
  window.on('resize', saveSoon).on('move', saveSoon).on('close', save);
}
