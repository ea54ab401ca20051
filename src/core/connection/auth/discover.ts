import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
} from '@modelcontextprotocol/client';
import { asObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import type { Authority } from './grants.ts';
import type { Steps } from './steps.ts';

export interface Discovery {
  authority: Authority;
  /** The scopes that the server lists for itself. */
  scope?: string;
}

/** Finds who issues this server's tokens. A server of revision 2025-03-26 has no resource metadata, and issues its own. */
export async function discover(steps: Steps, serverUrl: URL, resourceMetadataUrl: URL | undefined): Promise<Discovery> {
  const { origin } = serverUrl;
  const described = await steps.run(
    'resource',
    () => discoverOAuthProtectedResourceMetadata(serverUrl, { resourceMetadataUrl }, steps.fetch),
    ({ resource, authorization_servers: servers }) => `${resource} takes tokens from ${servers?.[0] ?? origin}`,
    ({ message }) => (resourceMetadataUrl ? undefined : `${message} Trying ${origin} as the authorization server.`),
  );
  if (described && !isThisServer(serverUrl, described.resource)) {
    throw steps.fail({
      code: 'resource-mismatch',
      message: `The metadata describes ${described.resource}, which is not this server.`,
      fix: `Connect by that URL, or have the server give ${origin}${serverUrl.pathname} as its "resource".`,
    });
  }
  const url = described?.authorization_servers?.[0] ?? `${origin}/`;
  const metadata = await steps.run(
    'metadata',
    () => wholeMetadata(steps, url),
    (found) => (found ? `Issuer ${found.issuer}` : ''),
  );
  if (!metadata)
    steps.update({ state: 'passed-over', summary: 'None found. Trying /register, /authorize and /token.' });
  return {
    authority: { issuer: metadata?.issuer ?? url, url, metadata, resource: described?.resource },
    scope: described?.scopes_supported?.join(' '),
  };
}

/** Of an OpenID document the SDK keeps only OpenID's own fields, and `revocation_endpoint` is not one of them. */
async function wholeMetadata(steps: Steps, url: string): Promise<AuthorizationServerMetadata | undefined> {
  let lastBody = '';
  const checked = await discoverAuthorizationServerMetadata(url, {
    fetchFn: async (target, init) => {
      const response = await steps.fetch(target, init);
      lastBody = await response.clone().text();
      return response;
    },
  });
  return checked && { ...asObject(tryParseJson(lastBody)), ...checked };
}

function isThisServer(requestedResource: URL, configuredResource: string): boolean {
  return URL.canParse(configuredResource) && checkResourceAllowed({ requestedResource, configuredResource });
}
