import {
  exchangeAuthorization,
  OAuthError,
  type OAuthClientInformationMixed,
  type OAuthTokens,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { SondeError } from '#shared/problem.ts';
import { isLoopback, type RemoteSettings } from '#shared/remote.ts';
import type { Callback } from './callback.ts';
import type { Authority } from './grants.ts';
import type { Steps } from './steps.ts';
import { clientProof, describeTokens } from './tokens.ts';

export interface BrowserLeg {
  authority: Authority;
  client: OAuthClientInformationMixed;
  scope: string | undefined;
  settings: RemoteSettings;
  callback: Callback;
  openBrowser: (url: string) => void | Promise<void>;
}

const WRONG_STATE = 'Still waiting: the browser came back with a wrong or missing "state", and was ignored.';

/** The server chooses this URL, and the OS would hand any other scheme to whichever program claims it. */
function assertOpenable(url: URL): void {
  if (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url))) return;
  throw new SondeError({
    code: 'insecure-endpoint',
    message: `The authorization endpoint starts with ${url.protocol}, so Sonde did not open it.`,
    fix: 'Serve it over https. Plain http is accepted only on this machine.',
  });
}

async function approve(steps: Steps, leg: BrowserLeg): Promise<{ code: string; iss?: string; codeVerifier: string }> {
  const { authority, client, scope, callback } = leg;
  const { metadata, resource } = authority;
  const { authorizationUrl, codeVerifier } = await startAuthorization(authority.url, {
    metadata,
    resource,
    scope,
    clientInformation: client,
    redirectUrl: callback.url,
    state: callback.state,
  });
  assertOpenable(authorizationUrl);
  steps.update(
    { summary: 'Waiting for you to approve' },
    { http: { method: 'GET', url: authorizationUrl.href, requestHeaders: {} } },
  );
  const arrival = callback.wait(steps.signal, () => steps.update({ summary: WRONG_STATE }));
  const query = await Promise.race([
    arrival,
    Promise.resolve(leg.openBrowser(authorizationUrl.href)).then(() => arrival),
  ]);
  steps.learnSecrets(query);
  steps.update({}, { http: { method: 'GET', url: `${callback.url}?${query}`, requestHeaders: {} } });
  const iss = query.get('iss') ?? undefined;
  // Before the error too, whose text is only to be believed if it comes from the right server.
  validateAuthorizationResponseIssuer({
    iss,
    expectedIssuer: metadata?.issuer,
    issParameterSupported: metadata?.authorization_response_iss_parameter_supported === true,
  });
  const code = query.get('code');
  if (code) return { code, iss, codeVerifier };
  const error = query.get('error') ?? 'with neither a code nor an error';
  throw new OAuthError(error, query.get('error_description') ?? error);
}

/** The authorization code grant with PKCE: the user approves in the browser, and the code is exchanged for tokens. */
export async function tokensByBrowser(steps: Steps, leg: BrowserLeg): Promise<OAuthTokens> {
  const { authority, client, scope, settings, callback } = leg;
  const { code, iss, codeVerifier } = await steps.run(
    'browser',
    () => approve(steps, leg),
    () => `Approved${scope ? ` for ${scope}` : ''}`,
  );
  const exchange = async (): Promise<OAuthTokens> =>
    exchangeAuthorization(authority.url, {
      metadata: authority.metadata,
      resource: authority.resource,
      clientInformation: client,
      authorizationCode: code,
      iss,
      codeVerifier,
      redirectUri: callback.url,
      addClientAuthentication: clientProof(settings, client.client_id),
      fetchFn: steps.fetch,
    });
  return steps.run('token', exchange, describeTokens);
}
