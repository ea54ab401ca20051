import { z } from 'zod';
import type { Problem } from '../problem.ts';
import { type Settings, settingsSchema } from '../settings.ts';
import { takes } from './index.ts';

/** What the app was started with, or handed by a second launch. */
export interface Launch {
  files: string[];
  command?: { words: string[]; cwd: string };
}

export const channels = {
  /** What has waited for the window. Each item is given out once. */
  takePending: takes(z.void()).gives<{ launches: Launch[]; problems: Problem[] }>(),
  pickFiles: takes(z.object({ title: z.string() })).gives<string[]>(),
  copy: takes(z.string()).gives(),
  settings: takes(z.void()).gives<Settings>(),
  changeSettings: takes(
    z.custom<Partial<Settings>>((value) => settingsSchema.safeParse(value).success),
  ).gives<Settings>(),
  /** Answers `app.askSecretPlace`; null cancels the save. */
  chooseSecretPlace: takes(z.enum(['file', 'run']).nullable()).gives(),
  /** The text without the secrets that the engine knows. */
  redact: takes(z.string()).gives<string>(),
  /** The window's own state, such as drafts, as JSON text. */
  recall: takes(z.string()).gives<string | null>(),
  /** Stored redacted. `secretsIn` is text that names secrets which `json` holds in another shape. */
  remember: takes(z.object({ key: z.string(), json: z.string(), secretsIn: z.string().optional() })).gives(),
};

declare module './index.ts' {
  interface Contract {
    app: typeof channels;
  }
  interface Events {
    'app.pending': undefined;
    /** A menu item was chosen: the id of a command. */
    'app.command': string;
    'app.askSecretPlace': undefined;
  }
}
