import { InsecureTokenEndpointError, IssuerMismatchError, OAuthError } from '@modelcontextprotocol/client';
import { asObject, asString } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { messageOf, type Problem, SondeError } from '#shared/problem.ts';
import { DEFAULT_REDIRECT_URI } from '#shared/remote.ts';
import type { SignInStep, StepId } from '#shared/sign-in.ts';

const REGISTER_BY_HAND = `Register a client there by hand, with the redirect URI ${DEFAULT_REDIRECT_URI}, and give Sonde its id (--client-id).`;

const FIX_BY_ERROR = new Map([
  ['access_denied', 'Sign in again and approve the request, with an account that may use this server.'],
  ['invalid_client', 'Check the client id and its secret.'],
  ['unauthorized_client', 'Allow this client to use this grant, at the authorization server.'],
  ['unsupported_grant_type', 'Choose another grant, or turn this one on at the authorization server.'],
  ['invalid_grant', 'Sign in again. If it keeps happening, check how the server verifies PKCE and the redirect URI.'],
  ['invalid_scope', 'Set scopes that the authorization server knows (--oauth-scope).'],
  ['invalid_target', 'Make this server\'s "resource" known to the authorization server.'],
]);

const FIX_BY_STEP: Partial<Record<StepId, string>> = {
  resource: "Correct the server's protected resource metadata.",
  metadata: "Correct the authorization server's metadata, or the URL by which the MCP server names it.",
  client: REGISTER_BY_HAND,
};

const NO_OAUTH: Problem = {
  code: 'auth-required',
  message: 'The server wants credentials (HTTP 401), but it publishes no OAuth metadata and registers no clients.',
  fix: 'It probably takes an API key. Add that as a header, such as "Authorization: Bearer KEY".',
};

function describe(error: unknown): string {
  const { issues } = asObject(error);
  if (error instanceof SyntaxError) return 'The reply is not JSON.';
  if (!Array.isArray(issues)) return messageOf(error).slice(0, 500);
  const fields = issues.map((issue) => [asObject(issue).path].flat().join('.') || 'the whole reply');
  return `The reply lacks these, or has them wrong: ${[...new Set(fields)].join(', ')}.`;
}

/** Says why the last of `steps` failed. */
export function explainStep(error: unknown, steps: SignInStep[]): Problem {
  if (error instanceof SondeError) return error.problem;
  if (asObject(error).name === 'AbortError')
    return { code: 'cancelled', message: 'The server was disconnected.', fix: '' };
  const { id = 'challenge', exchanges = [] } = steps.at(-1) ?? {};
  const { http, responseBody = '' } = exchanges.at(-1) ?? {};
  const fix = FIX_BY_STEP[id] ?? "The step's request and reply show what the authorization server was asked.";
  if (error instanceof IssuerMismatchError) {
    const advice = 'The two must be the same, to the letter. Sonde stops here, since a mix-up could leak the token.';
    return { code: 'issuer-mismatch', message: error.message, fix: advice };
  }
  if (error instanceof InsecureTokenEndpointError)
    return { code: 'insecure-endpoint', message: error.message, fix: 'Serve the authorization server over https.' };
  const status = http?.status ?? 0;
  const foundNothing = steps.filter(({ state }) => state === 'passed-over').map((step) => step.id);
  if (id === 'client' && foundNothing.includes('resource') && foundNothing.includes('metadata')) return NO_OAUTH;
  const body = asObject(tryParseJson(responseBody));
  const fromBrowser = error instanceof OAuthError && id === 'browser';
  const code = fromBrowser ? String(error.code) : asString(body.error);
  if (code) {
    const why = fromBrowser ? error.message : asString(body.error_description);
    const message = `The authorization server answered ${code}${why && why !== code ? `: ${why}` : '.'}`;
    return { code: 'oauth-error', message, fix: FIX_BY_ERROR.get(code) ?? fix };
  }
  const message = status >= 300 ? `${http?.url} answered HTTP ${status}.` : describe(error);
  return { code: 'sign-in-failed', message, fix };
}
