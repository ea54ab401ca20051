import { createPrivateKey } from 'node:crypto';
import {
  type AddClientAuthentication,
  ClientCredentialsProvider,
  createPrivateKeyJwtAuth,
  fetchToken,
  type OAuthClientInformationMixed,
  type OAuthClientProvider,
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
  assertSecureTokenEndpoint,
} from '@modelcontextprotocol/client';
import { asObject } from '#shared/catalog.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { readCredential } from '#core/wire/http/trust.ts';
import type { Authority, Grant } from './grants.ts';
import type { Steps } from './steps.ts';

const CURVE_ALGORITHMS: Record<string, string> = { prime256v1: 'ES256', secp384r1: 'ES384', secp521r1: 'ES512' };

/** Proves the client with a signed JWT, if it has a key. Otherwise the SDK picks how to send its secret. */
export function clientProof(
  { signingKeyFile, passphrase }: RemoteSettings,
  clientId: string,
): AddClientAuthentication | undefined {
  if (!signingKeyFile) return undefined;
  const key = readCredential('signing key', signingKeyFile, (bytes) => createPrivateKey({ key: bytes, passphrase }));
  return createPrivateKeyJwtAuth({
    issuer: clientId,
    subject: clientId,
    privateKey: key.export({ type: 'pkcs8', format: 'pem' }).toString(),
    alg: CURVE_ALGORITHMS[key.asymmetricKeyDetails?.namedCurve ?? ''] ?? 'RS256',
  });
}

export function describeTokens({ scope, expires_in: seconds, refresh_token: refreshToken }: OAuthTokens): string {
  const parts = [scope && `for ${scope}`, seconds !== undefined && `valid for ${seconds} s`];
  return ['Got an access token', ...parts, refreshToken && 'and a refresh token'].filter(Boolean).join(', ');
}

export function refreshTokens(
  steps: Steps,
  { authority, client, tokens }: Grant,
  settings: RemoteSettings,
): Promise<OAuthTokens> {
  return refreshAuthorization(authority.url, {
    metadata: authority.metadata,
    resource: authority.resource,
    clientInformation: client,
    refreshToken: tokens.refresh_token ?? '',
    addClientAuthentication: clientProof(settings, client.client_id),
    fetchFn: steps.fetch,
  });
}

export function clientCredentialTokens(
  steps: Steps,
  { url, issuer, metadata, resource }: Authority,
  client: OAuthClientInformationMixed,
  settings: RemoteSettings,
  scope: string | undefined,
): Promise<OAuthTokens> {
  const { client_id: clientId, client_secret: clientSecret = '' } = client;
  const provider: OAuthClientProvider = new ClientCredentialsProvider({
    clientId,
    clientSecret,
    expectedIssuer: issuer,
  });
  provider.addClientAuthentication = clientProof(settings, clientId);
  return fetchToken(provider, url, { metadata, resource, scope, fetchFn: steps.fetch });
}

/** RFC 7009, for which the SDK has no function. Resolves with whether the authorization server took it. */
export async function revokeTokens(
  steps: Steps,
  { authority, client, tokens }: Grant,
  settings: RemoteSettings,
): Promise<boolean> {
  const endpoint = asObject(authority.metadata).revocation_endpoint;
  if (typeof endpoint !== 'string') return false;
  const url = assertSecureTokenEndpoint(endpoint);
  const { client_id: id, client_secret: secret } = client;
  const method = selectClientAuthMethod(client, authority.metadata?.token_endpoint_auth_methods_supported ?? []);
  const revoke = async (hint: 'refresh_token' | 'access_token'): Promise<boolean> => {
    const token = tokens[hint];
    if (!token) return true;
    const headers = new Headers({ 'content-type': 'application/x-www-form-urlencoded' });
    const body = new URLSearchParams({ token, token_type_hint: hint, client_id: id });
    if (secret && method === 'client_secret_basic') headers.set('authorization', `Basic ${btoa(`${id}:${secret}`)}`);
    else if (secret && method === 'client_secret_post') body.set('client_secret', secret);
    await clientProof(settings, id)?.(headers, body, url, authority.metadata);
    return (await steps.fetch(url, { method: 'POST', headers, body })).ok;
  };
  return (await Promise.all([revoke('refresh_token'), revoke('access_token')])).every(Boolean);
}
