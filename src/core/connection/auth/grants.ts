import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from '@modelcontextprotocol/client';
import { tryParseJson } from '#shared/json-text.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import type { SignInStatus } from '#shared/sign-in.ts';
import type { SecretStore } from '#core/secrets/store.ts';
import { sha256 } from '../../sha256.ts';

/** An authorization server, and the resource that tokens are asked for there. */
export interface Authority {
  issuer: string;
  url: string;
  metadata?: AuthorizationServerMetadata;
  resource?: string;
}

/** What a sign-in leaves behind. It is kept as one secret. */
export interface Grant {
  authority: Authority;
  client: OAuthClientInformationMixed;
  tokens: OAuthTokens;
  /** The scopes that were asked for. */
  scope?: string;
  expiresAt?: number;
  settings: Pick<RemoteSettings, (typeof IDENTIFYING)[number]>;
}

export type GrantStore = Pick<SecretStore, 'get' | 'set' | 'delete'>;

const IDENTIFYING = ['grant', 'clientId', 'clientMetadataUrl', 'oauthScope'] as const;

/** Tokens belong to one URL, so that an entry whose URL is edited cannot take them elsewhere. The URL may hold a key. */
export const grantKey = (url: URL): string => `oauth/${sha256(url.href)}`;

export async function loadGrant(store: GrantStore, url: URL): Promise<Grant | undefined> {
  const grant = tryParseJson((await store.get(grantKey(url))) ?? '') as Grant | undefined;
  return grant?.tokens?.access_token ? grant : undefined;
}

export function identifyingSettings(settings: RemoteSettings): Grant['settings'] {
  return Object.fromEntries(IDENTIFYING.map((key) => [key, settings[key]]));
}

/** A grant from before the user named another client or other scopes is not the one that they mean. */
export function fitsSettings(grant: Grant, settings: RemoteSettings): boolean {
  return IDENTIFYING.every((key) => !settings[key] || settings[key] === grant.settings[key]);
}

export function statusOf({ authority, client, tokens, scope, expiresAt, settings }: Grant): SignInStatus {
  const canRefresh = Boolean(tokens.refresh_token) || settings.grant === 'client_credentials';
  return { issuer: authority.issuer, clientId: client.client_id, scope: tokens.scope ?? scope, expiresAt, canRefresh };
}
