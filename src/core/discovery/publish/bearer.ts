import { createHash, timingSafeEqual } from 'node:crypto';
import { createLocalJWKSet, createRemoteJWKSet, type JSONWebKeySet, jwtVerify, type JWTVerifyGetKey } from 'jose';
import { asObject, type JsonObject } from '#shared/catalog.ts';
import { InputError } from '#shared/problem.ts';
import { isLoopback } from './addresses.ts';
import type { DiscoveryOptions, JwtAuth } from './api.d.ts';

/** Gives the claims of a valid bearer token (none for a fixed one), or undefined for any other header. */
type Verifier = (authorization: string | undefined) => Promise<JsonObject | undefined>;

/** jose's codes for a token that is at fault, as opposed to a key set that could not be fetched. */
const BAD_TOKEN = /^ERR_(?:JWT|JWS|JOSE_(?:ALG|NOT)|JWKS_(?:NO|MULTIPLE)_MATCHING)/;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function badAuth(message: string, fix: string): InputError {
  return new InputError({ code: 'bad-auth', message, fix });
}

function keysOf({ jwks }: JwtAuth): JWTVerifyGetKey {
  if (typeof jwks !== 'string') {
    if (Array.isArray(asObject(jwks).keys)) return createLocalJWKSet(jwks as JSONWebKeySet);
    throw badAuth('The key set has no "keys" list.', 'Give a JSON Web Key Set: {"keys": [...]}.');
  }
  const url = URL.canParse(jwks) ? new URL(jwks) : undefined;
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname))) {
    return createRemoteJWKSet(url);
  }
  throw badAuth(`The keys at ${jwks} could be replaced on the way.`, 'Give an https URL for the key set.');
}

function tokenCheck(auth: NonNullable<DiscoveryOptions['auth']>): (token: string) => Promise<JsonObject | undefined> {
  if ('token' in auth) {
    if (!auth.token) throw badAuth('The bearer token is empty.', 'Set it to a long random value.');
    const expected = digest(auth.token);
    return async (token) => (timingSafeEqual(digest(token), expected) ? {} : undefined);
  }
  const { issuer, audience } = auth;
  if (!issuer || !audience) {
    const message = 'A key set needs an issuer and an audience, or a token meant for another service would pass.';
    throw badAuth(message, 'Give both the issuer and the audience.');
  }
  const keys = keysOf(auth);
  return async (token) => (await jwtVerify(token, keys, { issuer, audience, requiredClaims: ['exp'] })).payload;
}

export function bearerVerifier({ auth, onError }: DiscoveryOptions): Verifier {
  const check = auth && tokenCheck(auth);
  return async (authorization) => {
    const token = /^Bearer +(.+)$/i.exec(authorization ?? '')?.[1];
    try {
      return token ? await check?.(token) : undefined;
    } catch (error) {
      if (!BAD_TOKEN.test(String(asObject(error).code))) onError?.(error);
      return undefined;
    }
  };
}

/** `roles` is the claim of RFC 9068; `role` and Keycloak's `realm_access.roles` are common too. */
export function rolesIn(claims: JsonObject): string[] {
  const stated = [claims.roles, claims.role, asObject(claims.realm_access).roles];
  return stated.flat().filter((role) => typeof role === 'string');
}
