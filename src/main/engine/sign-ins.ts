import type { SignInProgress } from '#shared/contract/auth.ts';
import type { SignInStep } from '#shared/sign-in.ts';
import type { AuthHooks } from '#core/connection/auth/hooks.ts';
import type { Engine } from './engine.ts';

/** The window's sign-ins: their steps, and the approval that each may be waiting for. */
class SignIns {
  readonly progress = new Map<string, SignInProgress>();
  readonly approvals = new Map<string, { url: string; cancel: () => void }>();
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  hooksFor(serverId: string): AuthHooks {
    const { secrets, redactor, host } = this.#engine;
    return {
      store: () => secrets,
      redactor,
      onSteps: (steps) => this.show(serverId, steps),
      openBrowser: (url, cancel) => {
        this.approvals.set(serverId, { url, cancel });
        this.show(serverId, this.progress.get(serverId)?.steps ?? []);
        // With no browser to open, the link can still be copied.
        host.openExternal(url).catch((error: unknown) => this.#engine.report(error));
      },
    };
  }

  show(serverId: string, steps: SignInStep[]): void {
    const last = steps.at(-1);
    if (last?.id !== 'browser' || last.state !== 'running') this.approvals.delete(serverId);
    const progress = {
      steps: this.#engine.redactor.redactValue(steps),
      approvalUrl: this.approvals.get(serverId)?.url,
      version: (this.progress.get(serverId)?.version ?? 0) + 1,
    };
    this.progress.set(serverId, progress);
    this.#engine.emit('auth.progress', { serverId, progress });
  }
}

export const signInsOf = (engine: Engine): SignIns => new SignIns(engine);
