import { computeScopeUnion, extractWWWAuthenticateParams, type OAuthTokens } from '@modelcontextprotocol/client';
import type { RemoteSettings } from '#shared/remote.ts';
import type { Refusal } from '#core/wire/http/channel.ts';
import { tokensByBrowser } from './browser-leg.ts';
import { Callback } from './callback.ts';
import { discover } from './discover.ts';
import { type Authority, fitsSettings, type Grant, identifyingSettings } from './grants.ts';
import { configuredClient, type Identified, register } from './identify.ts';
import type { Steps } from './steps.ts';
import { clientCredentialTokens, describeTokens, refreshTokens } from './tokens.ts';

export { Steps } from './steps.ts';
export { revokeTokens } from './tokens.ts';

export interface SignInRequest {
  serverUrl: URL;
  settings: RemoteSettings;
  refusal: Refusal;
  /** What is stored for this URL. */
  earlier: Grant | undefined;
  mayRefresh: boolean;
  openBrowser?: (url: string) => void | Promise<void>;
}

export interface SignedIn {
  grant: Grant;
  wasRefresh: boolean;
}

type Granted = Pick<Grant, 'client' | 'tokens'>;

const describeClient = ({ client, how }: Identified): string => `${how}: ${client.client_id}`;

function withTokens(grant: Omit<Grant, 'tokens'>, tokens: OAuthTokens): Grant {
  return { ...grant, tokens, expiresAt: tokens.expires_in ? Date.now() + tokens.expires_in * 1000 : undefined };
}

/** Resolves with nothing if the authorization server no longer honours the refresh token. */
export async function refresh(steps: Steps, grant: Grant, settings: RemoteSettings): Promise<Grant | undefined> {
  const { authority, client, scope, tokens: old } = grant;
  const tokens = await steps.run(
    'refresh',
    async () =>
      old.refresh_token
        ? refreshTokens(steps, grant, settings)
        : clientCredentialTokens(steps, authority, client, settings, scope),
    describeTokens,
    // An outage is no reason to send the user to the browser.
    ({ code, message }) => (code === 'oauth-error' || code === 'sign-in-failed' ? message : undefined),
  );
  return tokens && withTokens(grant, { scope: old.scope, ...tokens });
}

async function byClientCredentials(
  steps: Steps,
  authority: Authority,
  scope: string | undefined,
  { settings, earlier }: SignInRequest,
): Promise<Granted> {
  const identify = async (): Promise<Identified> => configuredClient(authority, settings, earlier) as Identified;
  const { client } = await steps.run('client', identify, describeClient);
  const request = async (): Promise<OAuthTokens> => clientCredentialTokens(steps, authority, client, settings, scope);
  return { client, tokens: await steps.run('token', request, describeTokens) };
}

async function byBrowser(
  steps: Steps,
  authority: Authority,
  scope: string | undefined,
  request: Required<SignInRequest>,
): Promise<Granted> {
  const { settings, earlier, openBrowser } = request;
  const opened: Callback[] = [];
  const identify = async (): Promise<Identified & { callback: Callback }> => {
    const configured = configuredClient(authority, settings, earlier);
    const callback = await Callback.open(settings.redirectUri, !configured);
    opened.push(callback);
    return { ...(configured ?? (await register(steps, authority, callback.url, scope))), callback };
  };
  try {
    const { client, callback } = await steps.run('client', identify, describeClient);
    return {
      client,
      tokens: await tokensByBrowser(steps, { authority, client, scope, settings, callback, openBrowser }),
    };
  } finally {
    for (const callback of opened) callback.close();
  }
}

/** Gets tokens after a 401, or wider ones after a 403. Resolves with nothing if that takes a browser and there is none. */
export async function signIn(steps: Steps, request: SignInRequest): Promise<SignedIn | undefined> {
  const { serverUrl, settings, refusal, earlier, mayRefresh, openBrowser } = request;
  const { status, responseHeaders } = refusal.http;
  const challenge = extractWWWAuthenticateParams(new Response(null, { headers: responseHeaders }));
  const wanted = [challenge.errorDescription ?? challenge.error, challenge.scope && `needs ${challenge.scope}`];
  steps.add('challenge', 'done', [`HTTP ${status}`, ...wanted].filter(Boolean).join(', '), [
    { http: refusal.http, requestBody: refusal.requestBody, responseBody: refusal.body },
  ]);
  const { authority, scope: listed } = await discover(steps, serverUrl, challenge.resourceMetadataUrl);
  const current =
    earlier?.authority.issuer === authority.issuer && fitsSettings(earlier, settings) ? earlier : undefined;
  if (current?.tokens.refresh_token && mayRefresh && status === 401) {
    const grant = await refresh(steps, { ...current, authority }, settings);
    if (grant) return { grant, wasRefresh: true };
  }

  const isUnattended = settings.grant === 'client_credentials';
  const chosen =
    status === 403
      ? computeScopeUnion(settings.oauthScope, challenge.scope)
      : settings.oauthScope || challenge.scope || listed;
  const offline =
    chosen && !isUnattended && !settings.oauthScope && authority.metadata?.scopes_supported?.includes('offline_access');
  const held = status === 403 ? [current?.scope, current?.tokens.scope] : [];
  const scope = computeScopeUnion(...held, chosen, offline ? 'offline_access' : undefined);
  const granted = isUnattended
    ? await byClientCredentials(steps, authority, scope, request)
    : openBrowser && (await byBrowser(steps, authority, scope, { ...request, openBrowser }));
  if (!granted) return undefined;
  const grant = { authority, client: granted.client, scope, settings: identifyingSettings(settings) };
  return { grant: withTokens(grant, granted.tokens), wasRefresh: false };
}
