import type { HttpExchange } from '#shared/frame.ts';
import { type Problem, SondeError } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import type { SignInStatus, SignOutOutcome } from '#shared/sign-in.ts';
import type { Authorizer, Channel, Recovery, Refusal } from '#core/wire/http/channel.ts';
import { statusProblem } from '#core/wire/http/status-problems.ts';
import { fitsSettings, type Grant, grantKey, loadGrant, statusOf } from './grants.ts';
import type { AuthHooks } from './hooks.ts';
import type { Steps } from './steps.ts';

/** How a request came by a new token. Each way is tried once for it, so that no server can keep it going round. */
type Way = 'newer' | 'refresh' | 'sign-in' | 'step-up';

const GIVEN_UP = new SondeError({
  code: 'sign-in-cancelled',
  message: 'It was cancelled.',
  fix: 'Connect again to sign in.',
});

/** The latest renewal for each URL in this process. Two at once would spend one refresh token twice. */
const turns = new Map<string, Promise<unknown>>();

const lacksScope = ({ responseHeaders }: Required<HttpExchange>): boolean =>
  /\berror="?insufficient_scope/.test(responseHeaders['www-authenticate'] ?? '');

/** An older server answers the first request, `server/discover`, with 400 even for a good token. */
const acceptance = ({ status = 0 }: HttpExchange): string =>
  status < 400 ? `Accepted, with HTTP ${status}` : `Accepted. The HTTP ${status} is about the request, not the token`;

function rejectedToken({ http, body }: Refusal): Problem {
  const { details } = statusProblem({ ...http, status: 401 }, body);
  return http.status === 401
    ? {
        code: 'token-rejected',
        message: 'The server rejected the token that its authorization server had just issued.',
        fix: "Check how it verifies the token's audience, issuer and signature, and its clock.",
        details,
      }
    : {
        code: 'insufficient-scope',
        message: 'The token lacks a scope that this request needs (HTTP 403).',
        fix: 'Sign in with that scope (sonde login --oauth-scope), and check that this account may have it.',
        details,
      };
}

/** One connection's OAuth: it supplies the stored token, and gets a new one when the server refuses that. */
export class OAuth implements Authorizer {
  /** When the user last came back from the browser; infinite while they are there. Time limits start again from it. */
  attendedAt = 0;
  readonly #channel: Channel;
  readonly #settings: RemoteSettings;
  readonly #hooks: AuthHooks;
  #stored: Promise<Grant | undefined> | undefined;
  /** Stands in for the store where there is none. */
  #latest: Grant | undefined;
  #renewing: Promise<Way | undefined> | undefined;
  /** The sign-in whose token the server has yet to accept. */
  #unproven: Steps | undefined;

  constructor(channel: Channel, settings: RemoteSettings = {}, hooks: AuthHooks = {}) {
    this.#channel = channel;
    this.#settings = settings;
    this.#hooks = hooks;
  }

  async token(): Promise<string | undefined> {
    return (await this.#grant())?.tokens.access_token;
  }

  async status(): Promise<SignInStatus | undefined> {
    const grant = await this.#grant();
    return grant && statusOf(grant);
  }

  recovery(): Recovery {
    const tried = new Set<Way>();
    return {
      refused: async (refusal) => {
        if (refusal.http.status === 403 && !lacksScope(refusal.http)) return false;
        const way = await this.#recover(refusal, tried);
        if (way) tried.add(way);
        else if (refusal.http.status === 403 || tried.has('sign-in')) throw this.#reject(refusal);
        return way !== undefined;
      },
      passed: (http) => {
        if (tried.size > 0) this.#conclude({ http }, 'done')?.update({ summary: acceptance(http) });
      },
    };
  }

  /** Refreshes ahead of need, to see whether that works. */
  async refresh(): Promise<void> {
    await (this.#renewing ??= this.#inTurn(() => this.#refreshNow()));
  }

  /** Forgets the tokens, and then asks for them to be revoked. */
  async signOut(): Promise<SignOutOutcome> {
    const grant = await this.#load();
    const wasStored = (await this.#hooks.store?.())?.delete((key) => key === grantKey(this.#channel.url));
    if (!grant) return wasStored ? 'sealed' : 'not-signed-in';
    this.#stored = Promise.resolve((this.#latest = undefined));
    const { Steps, revokeTokens } = await import('./sign-in.ts');
    const steps = new Steps(this.#channel, { redactor: this.#hooks.redactor }, this.#channel.closed);
    return (await revokeTokens(steps, grant, this.#settings).catch(() => false)) ? 'revoked' : 'forgotten';
  }

  async #grant(): Promise<Grant | undefined> {
    const grant = await (this.#stored ??= this.#load());
    return grant && fitsSettings(grant, this.#settings) ? grant : undefined;
  }

  async #load(): Promise<Grant | undefined> {
    const store = await this.#hooks.store?.();
    const grant = store ? await loadGrant(store, this.#channel.url) : this.#latest;
    const secrets = {
      access_token: grant?.tokens.access_token,
      refresh_token: grant?.tokens.refresh_token,
      client_secret: grant?.client.client_secret,
    };
    for (const [name, value] of Object.entries(secrets)) if (value) this.#hooks.redactor?.add(name, value);
    return grant;
  }

  async #save(grant: Grant): Promise<void> {
    await (await this.#hooks.store?.())?.set(grantKey(this.#channel.url), JSON.stringify(grant), { keepShared: true });
    this.#stored = Promise.resolve((this.#latest = grant));
  }

  /** Requests that are refused together share one sign-in. */
  async #recover(refusal: Refusal, tried: Set<Way>): Promise<Way | undefined> {
    while (this.#renewing) if ((await this.#renewing) && !tried.has('newer')) return 'newer';
    return (this.#renewing = this.#inTurn(() => this.#renew(refusal, tried)));
  }

  #inTurn(renew: () => Promise<Way | undefined>): Promise<Way | undefined> {
    const key = this.#channel.url.href;
    const earlier = this.#hooks.store && turns.get(key);
    const renewed = Promise.resolve(earlier).then(renew);
    if (this.#hooks.store)
      turns.set(
        key,
        renewed.catch(() => undefined),
      );
    return renewed.finally(() => (this.#renewing = undefined));
  }

  async #renew(refusal: Refusal, tried: Set<Way>): Promise<Way | undefined> {
    // Another connection or process may have a newer token by now, and may have used up the refresh token for it.
    const earlier = await (this.#stored = this.#load());
    const token = await this.token();
    if (token && refusal.http.requestHeaders.authorization !== `Bearer ${token}` && !tried.has('newer')) return 'newer';
    const way = refusal.http.status === 403 ? 'step-up' : 'sign-in';
    const openBrowser = refusal.isBackground ? undefined : this.#hooks.openBrowser;
    const mayRefresh = way === 'sign-in' && !tried.has('refresh') && Boolean(token && earlier?.tokens.refresh_token);
    if (tried.has(way) || !(mayRefresh || openBrowser || this.#settings.grant === 'client_credentials'))
      return undefined;

    const { Steps, signIn } = await import('./sign-in.ts');
    const giveUp = new AbortController();
    const steps = new Steps(this.#channel, this.#hooks, AbortSignal.any([this.#channel.closed, giveUp.signal]));
    try {
      const signedIn = await signIn(steps, {
        serverUrl: this.#channel.url,
        settings: this.#settings,
        refusal,
        earlier,
        mayRefresh,
        openBrowser:
          openBrowser &&
          ((url) => {
            this.attendedAt = Infinity;
            return openBrowser(url, () => giveUp.abort(GIVEN_UP));
          }),
      });
      if (!signedIn) return undefined;
      await this.#save(signedIn.grant);
      this.#unproven = steps;
      return signedIn.wasRefresh ? 'refresh' : way;
    } finally {
      if (this.attendedAt === Infinity) this.attendedAt = performance.now();
    }
  }

  async #refreshNow(): Promise<Way> {
    const grant = await this.#load();
    const { Steps, refresh } = await import('./sign-in.ts');
    const steps = new Steps(this.#channel, this.#hooks, this.#channel.closed);
    const fresh = grant && (await refresh(steps, grant, this.#settings));
    if (!fresh)
      throw new SondeError({
        code: 'refresh-refused',
        message: 'The token was not refreshed.',
        fix: 'Sign out, then sign in again.',
      });
    await this.#save(fresh);
    return 'refresh';
  }

  /** Adds the last step to the sign-in that is waiting for it. */
  #conclude(exchange: { http: HttpExchange; responseBody?: string }, state: 'done' | 'failed'): Steps | undefined {
    const steps = this.#unproven;
    this.#unproven = undefined;
    steps?.add('retry', state, '', [exchange]);
    return steps;
  }

  #reject(refusal: Refusal): SondeError {
    const problem = rejectedToken(refusal);
    return (
      this.#conclude({ http: refusal.http, responseBody: refusal.body }, 'failed')?.fail(problem) ??
      this.#channel.fail(problem)
    );
  }
}
