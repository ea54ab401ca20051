import { z } from 'zod';
import { takes } from './index.ts';

export interface OpenApp {
  id: string;
  /** What the frame loads. */
  url: string;
  /** The `ui://` resource. */
  uri: string;
  /** The declared origins that it may reach. */
  origins: string[];
  /** What it declares and does not get: entries that are no origin, and device permissions. */
  withheld: string[];
}

const id = z.string();
const frame = z.object({ theme: z.enum(['light', 'dark']), width: z.number(), height: z.number() });
export type AppFrame = z.infer<typeof frame>;

export const channels = {
  /** Whether this call's tool has an app. */
  has: takes(z.object({ serverId: z.string(), tool: z.string() })).gives<boolean>(),
  open: takes(z.object({ callId: z.string(), frame })).gives<OpenApp>(),
  /** A bridge message from the app, as JSON text. */
  post: takes(z.object({ id, json: z.string() })).gives(),
  reframe: takes(z.object({ id, frame })).gives(),
  /** Gives the app a moment to save its state first. */
  close: takes(id).gives(),
  /** For main, which serves the page at `url`, and hears the errors in its console. */
  page: takes(z.string()).gives<{ html: string; csp: string; origins: string[] } | null>(),
  noteError: takes(z.object({ url: z.string(), message: z.string() })).gives(),
};

declare module './index.ts' {
  interface Contract {
    apps: typeof channels;
  }
  interface Events {
    /** A bridge message for the app, as JSON text. */
    'apps.message': { id: string; json: string };
  }
}
