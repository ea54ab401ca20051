import { z } from 'zod';
import { takes } from './index.ts';

export const channels = {
  /** Newest first. Each of these three also updates the native menu. */
  recentFiles: takes(z.void()).gives<string[]>(),
  addRecentFile: takes(z.string()).gives<string[]>(),
  clearRecentFiles: takes(z.void()).gives<string[]>(),
  installCommand: takes(z.void()).gives<{ file: string; folder: string; isOnPath: boolean }>(),
};

declare module './index.ts' {
  interface Contract {
    desktop: typeof channels;
  }
}
