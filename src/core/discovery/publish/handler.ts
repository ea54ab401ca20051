import type { IncomingMessage, ServerResponse } from 'node:http';
import { ADVERTISED_KINDS } from '#shared/discovery/site.ts';
import { addressTest, callerAddress } from './addresses.ts';
import type * as Api from './api.d.ts';
import { bearerVerifier, rolesIn } from './bearer.ts';
import { badPolicy, compileRules } from './rules.ts';
import { hiddenBy, matchesAny, whyHidden } from './visibility.ts';

export const DOCUMENT_PATH = '/.well-known/mcp.json';

type Allows = (item: Api.Item, kind: Api.ItemKind) => boolean | Promise<boolean>;
/** What one caller is shown. */
type View = 'nothing' | 'counts' | Allows;

const everything: Allows = () => true;
const SAME_FOR_ALL = new Map<Api.Policy, View>([
  ['public', everything],
  ['count', 'counts'],
  ['none', 'nothing'],
]);

function compilePolicy(policy: Api.Policy, auth: Api.DiscoveryOptions['auth']): (caller: Api.Caller) => View {
  const fixed = SAME_FOR_ALL.get(policy);
  if (fixed) return () => fixed;
  if (typeof policy === 'function') return (caller) => (item, kind) => policy(item, caller, kind);
  if (typeof policy === 'object') {
    const patternsFor = compileRules(policy.rules, auth);
    return (caller) => {
      const patterns = patternsFor(caller);
      return (item) => matchesAny(item.name, patterns);
    };
  }
  if (policy !== 'authenticated') {
    throw badPolicy(`There is no policy "${policy}".`, 'Use public, count, authenticated, none, rules or a function.');
  }
  if (auth) return (caller) => (caller.authenticated ? everything : 'counts');
  throw badPolicy(
    'The policy "authenticated" has nothing to verify a token with.',
    'Give --token-env, or --jwks with --issuer and --audience (in the library, `auth`).',
  );
}

/** The visible names of each kind, in the order of ADVERTISED_KINDS. One failure of the filter empties all of them. */
async function visibleNames(
  catalog: Api.PublishedCatalog,
  allows: Allows,
  { dev, hidden = [], onError }: Api.DiscoveryOptions,
): Promise<string[][]> {
  const isHidden = hiddenBy(hidden);
  const namesOf = async (kind: Api.ItemKind): Promise<string[]> => {
    const items = (catalog[kind] ?? []).filter((item) => !whyHidden(item, dev) && !isHidden(item.name));
    const verdicts = await Promise.all(items.map(async (item) => allows(item, kind)));
    return items.filter((_, index) => verdicts[index] === true).map((item) => item.name);
  };
  try {
    return await Promise.all(ADVERTISED_KINDS.map(namesOf));
  } catch (error) {
    onError?.(error);
    return ADVERTISED_KINDS.map(() => []);
  }
}

async function buildDocument(view: View, options: Api.DiscoveryOptions): Promise<object> {
  const catalog = typeof options.catalog === 'function' ? await options.catalog() : options.catalog;
  const { name, version, protocolVersion, endpoint, transport = endpoint && 'streamable-http' } = catalog;
  const names = typeof view === 'function' ? await visibleNames(catalog, view, options) : [];
  const capabilities = ADVERTISED_KINDS.map((kind, index) => [
    kind,
    { supported: catalog[kind] !== undefined, count: catalog[kind]?.length ?? 0, available: names[index] },
  ]);
  return {
    name,
    version,
    protocolVersion,
    transport: transport && { type: transport, endpoint },
    capabilities: view === 'nothing' ? {} : Object.fromEntries(capabilities),
  };
}

function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  const text = `${JSON.stringify(body, null, 2)}\n`;
  response.writeHead(status, {
    'content-type': 'application/json; charset=utf-8',
    'content-length': Buffer.byteLength(text),
    'x-content-type-options': 'nosniff',
    'cache-control': 'private, no-store',
    ...headers,
  });
  response.end(text);
}

export const createDiscoveryHandler: typeof Api.createDiscoveryHandler = (options) => {
  const policy = options.policy ?? 'public';
  const viewFor = compilePolicy(policy, options.auth);
  const verify = bearerVerifier(options);
  const isTrustedProxy = addressTest(options.trustedProxies ?? []);
  const caching = SAME_FOR_ALL.has(policy) ? { 'cache-control': 'public, max-age=60' } : { vary: 'Authorization' };

  async function identify(request: IncomingMessage): Promise<Api.Caller> {
    const address = callerAddress(request, isTrustedProxy);
    const verified = await verify(request.headers.authorization);
    const claims = verified ?? {};
    return { address, authenticated: verified !== undefined, claims, roles: rolesIn(claims), request };
  }

  return async (request, response, next) => {
    // Express takes the mount path off `url`.
    const { originalUrl = request.url } = request as { originalUrl?: string };
    if (originalUrl?.split('?')[0] !== DOCUMENT_PATH) {
      return next ? next() : sendJson(response, 404, { error: `Only ${DOCUMENT_PATH} is served here.` });
    }
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      return sendJson(response, 405, { error: 'Use GET.' }, { allow: 'GET, HEAD' });
    }
    try {
      sendJson(response, 200, await buildDocument(viewFor(await identify(request)), options), caching);
    } catch (error) {
      sendJson(response, 503, { error: 'The catalog is not available.' }, { 'retry-after': '5' });
      options.onError?.(error);
    }
  };
};
