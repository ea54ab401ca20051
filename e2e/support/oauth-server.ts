// An authorization server on loopback, and an MCP server that takes only its tokens.
import { createHash, randomBytes } from 'node:crypto';
import { type Handler, sendJson, serve } from './http.ts';
import { modernHandler } from './remote-servers.ts';

export const REGISTERED = { clientId: 'harbour-office', clientSecret: 'harbour-office-secret' };

/** What a browser does for a user who approves: it follows the redirects to the callback. */
export const approveInBrowser = async (url: string) => void (await (await fetch(url)).text());

export async function startProtectedServer(inner: Handler = modernHandler()) {
  const rules = {
    deny: false,
    rejectTokens: false,
    registers: true,
    document: 'oauth-authorization-server',
    callScope: 'read',
    metadata: {},
    resource: {},
  };
  const clients = new Map<string, { secret?: string; redirects?: string[] }>([
    [REGISTERED.clientId, { secret: REGISTERED.clientSecret }],
  ]);
  const codes = new Map<string, URLSearchParams>();
  const accessTokens = new Map<string, string>();
  const refreshTokens = new Map<string, string>();
  const issued: string[] = [];
  const mint = () => issued[issued.push(randomBytes(18).toString('hex')) - 1];

  function token(form: URLSearchParams, basic = '') {
    const [id = form.get('client_id'), secret = form.get('client_secret') ?? undefined] = basic
      ? atob(basic.slice(6)).split(':')
      : [];
    if (!clients.has(id) || clients.get(id).secret !== secret) return { error: 'invalid_client' };
    if (form.get('resource') !== mcp.url) return { error: 'invalid_target' };
    const grant = form.get('grant_type');
    const asked = codes.get(form.get('code'));
    const challenge = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isProven =
      asked?.get('code_challenge') === challenge && asked.get('redirect_uri') === form.get('redirect_uri');
    const scope = {
      authorization_code: isProven ? asked.get('scope') : undefined,
      refresh_token: refreshTokens.get(form.get('refresh_token')),
      client_credentials: secret && form.get('scope'),
    }[grant];
    codes.delete(form.get('code'));
    refreshTokens.delete(form.get('refresh_token'));
    if (!scope) return { error: 'invalid_grant' };
    const [access, refresh] = [mint(), grant === 'client_credentials' ? undefined : mint()];
    accessTokens.set(access, scope);
    if (refresh) refreshTokens.set(refresh, scope);
    return { access_token: access, token_type: 'Bearer', expires_in: 3600, scope, refresh_token: refresh };
  }

  function authorize(query: URLSearchParams) {
    const redirect = query.get('redirect_uri');
    const client = clients.get(query.get('client_id'));
    if (!client || client.redirects?.includes(redirect) === false) return undefined;
    const code = mint();
    codes.set(code, query);
    const outcome = rules.deny ? { error: 'access_denied', error_description: 'The user said no' } : { code };
    return `${redirect}?${new URLSearchParams({ ...outcome, state: query.get('state'), iss: issuer.origin })}`;
  }

  const issuer = await serve((request, response, body) => {
    const { pathname, searchParams } = new URL(request.url, issuer.origin);
    if (pathname === `/.well-known/${rules.document}`) {
      return sendJson(response, {
        issuer: issuer.origin,
        authorization_endpoint: `${issuer.origin}/authorize`,
        token_endpoint: `${issuer.origin}/token`,
        revocation_endpoint: `${issuer.origin}/revoke`,
        registration_endpoint: rules.registers ? `${issuer.origin}/register` : undefined,
        jwks_uri: `${issuer.origin}/keys`,
        subject_types_supported: ['public'],
        id_token_signing_alg_values_supported: ['RS256'],
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        token_endpoint_auth_methods_supported: ['none', 'client_secret_basic'],
        ...rules.metadata,
      });
    }
    if (pathname === '/register') {
      const id = `client-${clients.size}`;
      clients.set(id, { redirects: JSON.parse(body).redirect_uris });
      return sendJson(response, { ...JSON.parse(body), client_id: id }, 201);
    }
    if (pathname === '/authorize') {
      const location = authorize(searchParams);
      return response.writeHead(location ? 302 : 400, location && { location }).end();
    }
    const form = new URLSearchParams(body);
    if (pathname === '/token') {
      const reply = token(form, request.headers.authorization);
      return sendJson(response, reply, reply.error ? 400 : 200);
    }
    if (pathname === '/revoke') for (const tokens of [accessTokens, refreshTokens]) tokens.delete(form.get('token'));
    response.writeHead(pathname === '/revoke' ? 200 : 404).end();
  });

  const mcp = await serve((request, response, body) => {
    const described = '/.well-known/oauth-protected-resource/mcp';
    if (request.url === described)
      return sendJson(response, {
        resource: mcp.url,
        authorization_servers: [issuer.origin],
        scopes_supported: ['read'],
        ...rules.resource,
      });
    const scope = rules.rejectTokens ? undefined : accessTokens.get(request.headers.authorization?.slice(7));
    const needed = body.includes('"tools/call"') ? rules.callScope : undefined;
    if (scope && (!needed || scope.split(' ').includes(needed))) return inner(request, response, body);
    const why = scope ? `error="insufficient_scope", scope="${needed}", ` : '';
    const challenge = `Bearer ${why}resource_metadata="${mcp.origin}${described}"`;
    sendJson(response, { error: scope ? 'insufficient_scope' : 'invalid_token' }, scope ? 403 : 401, {
      'www-authenticate': challenge,
    });
  });

  const grants = () =>
    issuer.requests
      .filter(({ url }) => url === '/token')
      .map(({ body }) => new URLSearchParams(body).get('grant_type'));
  const stop = () => [issuer, mcp].forEach((server) => server.stop());
  return { url: mcp.url, mcp, issuer, rules, accessTokens, refreshTokens, issued, grants, stop };
}
