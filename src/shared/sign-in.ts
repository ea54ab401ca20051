import type { HttpExchange } from './frame.ts';
import type { Problem } from './problem.ts';

export const STEP_TITLES = {
  challenge: 'Server asks for sign-in',
  resource: 'Resource metadata',
  metadata: 'Authorization server metadata',
  refresh: 'Token refresh',
  client: 'Client registration',
  browser: 'Approval in the browser',
  token: 'Token request',
  retry: 'Request with the token',
} as const;
export type StepId = keyof typeof STEP_TITLES;

export interface StepExchange {
  http: HttpExchange;
  requestBody?: string;
  responseBody?: string;
}

/** One step of a sign-in. It holds secrets as they are, so it must be redacted before it is shown. */
export interface SignInStep {
  id: StepId;
  /** `passed-over` is a step that came to nothing, after which the sign-in went on another way. */
  state: 'running' | 'done' | 'passed-over' | 'failed';
  summary: string;
  exchanges: StepExchange[];
  problem?: Problem;
}

/** What is known of a server's stored tokens, without the tokens. */
export interface SignInStatus {
  issuer: string;
  clientId: string;
  scope?: string;
  /** Milliseconds since the epoch. */
  expiresAt?: number;
  canRefresh: boolean;
}

export const SIGN_OUT_NOTES = {
  revoked: 'Signed out. The tokens are revoked.',
  forgotten: 'Signed out. The tokens are deleted here, but the authorization server did not revoke them.',
  sealed:
    'Signed out. The tokens are deleted, but not revoked: the OS keychain that sealed them cannot be opened here.',
  'not-signed-in': 'You were not signed in.',
};
export type SignOutOutcome = keyof typeof SIGN_OUT_NOTES;
