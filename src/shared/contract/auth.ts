import { z } from 'zod';
import type { SignInStatus, SignInStep, SignOutOutcome } from '../sign-in.ts';
import { takes } from './index.ts';

/** A server's latest sign-in in this run, redacted. */
export interface SignInProgress {
  steps: SignInStep[];
  /** The page that is waiting for the user's approval. */
  approvalUrl?: string;
  /** Changes whenever the stored tokens may have. */
  version: number;
}

const serverId = z.string();

export const channels = {
  progress: takes(z.void()).gives<Record<string, SignInProgress>>(),
  status: takes(serverId).gives<SignInStatus | null>(),
  openBrowserAgain: takes(serverId).gives(),
  cancel: takes(serverId).gives(),
  refresh: takes(serverId).gives(),
  /** Disconnects too. */
  signOut: takes(serverId).gives<SignOutOutcome>(),
};

declare module './index.ts' {
  interface Contract {
    auth: typeof channels;
  }
  interface Events {
    'auth.progress': { serverId: string; progress: SignInProgress };
  }
}
