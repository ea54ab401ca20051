import type { SignInStep } from '#shared/sign-in.ts';
import type { Redactor } from '#core/secrets/redactor.ts';
import type { GrantStore } from './grants.ts';

/** What a door lets a sign-in do. With none of it, a connection reads no stored token and opens no browser. */
export interface AuthHooks {
  /** Where tokens are kept. Without it they last as long as the connection. */
  store?: () => GrantStore | Promise<GrantStore>;
  /** Is told each token and code before any frame holds it. */
  redactor?: Pick<Redactor, 'add'>;
  /** Shows the user an https or loopback URL. `cancel` gives that sign-in up. */
  openBrowser?: (url: string, cancel: () => void) => void | Promise<void>;
  /** Gets the steps so far, on each change. */
  onSteps?: (steps: SignInStep[]) => void;
}
