import { isHttpsUrl, type OAuthClientInformationMixed, registerClient } from '@modelcontextprotocol/client';
import { SondeError, usageError } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { VERSION } from '#core/version.ts';
import type { Authority, Grant } from './grants.ts';
import type { Steps } from './steps.ts';

export interface Identified {
  client: OAuthClientInformationMixed;
  how: string;
}

/** The client that the user set up, if the authorization server can take it. */
export function configuredClient(
  authority: Authority,
  settings: RemoteSettings,
  earlier: Grant | undefined,
): Identified | undefined {
  const { clientId, clientSecret, clientMetadataUrl, grant } = settings;
  if (clientId && earlier?.client.client_id === clientId && earlier.authority.issuer !== authority.issuer) {
    throw new SondeError({
      code: 'issuer-changed',
      message: `This client belongs to ${earlier.authority.issuer}, but the server now names ${authority.issuer}.`,
      fix: "Sonde sent it no credentials. If the change is expected, sign out, and give that server's client id.",
    });
  }
  if (clientId)
    return { client: { client_id: clientId, client_secret: clientSecret || undefined }, how: 'Your own client' };
  if (grant === 'client_credentials') {
    const fix = 'Give its id (--client-id), and its secret or signing key.';
    throw usageError('The client_credentials grant needs a registered client.', fix);
  }
  if (clientMetadataUrl && !isHttpsUrl(clientMetadataUrl)) {
    const fix = 'Give an https URL with a path, such as https://example.com/sonde.json.';
    throw usageError('The client metadata URL cannot serve as a client id.', fix);
  }
  return clientMetadataUrl && authority.metadata?.client_id_metadata_document_supported
    ? { client: { client_id: clientMetadataUrl }, how: 'Known by its metadata document' }
    : undefined;
}

/**
 * Registers afresh for each sign-in. An earlier client may have expired or been forgotten, which the authorization
 * server tells only the browser, while Sonde waits.
 */
export async function register(
  steps: Steps,
  { url, metadata }: Authority,
  redirectUrl: string,
  scope: string | undefined,
): Promise<Identified> {
  if (metadata && !metadata.registration_endpoint)
    throw new Error('The authorization server lets no client register itself.');
  const methods = metadata?.token_endpoint_auth_methods_supported ?? ['none'];
  const client = await registerClient(url, {
    metadata,
    scope,
    fetchFn: steps.fetch,
    clientMetadata: {
      client_name: 'Sonde',
      software_version: VERSION,
      application_type: 'native',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: ['none', 'client_secret_basic', 'client_secret_post'].find((method) =>
        methods.includes(method),
      ),
    },
  });
  return { client, how: 'Registered' };
}
