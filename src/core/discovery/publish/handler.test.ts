import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createDiscoveryHandler } from './handler.ts';

const named = (...names) => names.map((name) => ({ name }));
const catalog = {
  name: 'shop',
  version: '1.0.0',
  endpoint: '/mcp',
  tools: [
    ...named('search', 'admin_reset', 'internal_sync', '_debug', 'server_control'),
    { name: 'shy', _meta: { 'sonde/discoverable': false } },
  ],
  prompts: named('greet', '_draft'),
};

async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function serve(options) {
  const origin = await listen(createDiscoveryHandler({ catalog, ...options }));
  return async (headers = {}) => {
    const response = await fetch(`${origin}/.well-known/mcp.json`, { headers });
    const text = await response.text();
    return {
      ...JSON.parse(text).capabilities,
      text,
      status: response.status,
      cache: response.headers.get('cache-control'),
    };
  };
}

const bearer = (token) => ({ authorization: `Bearer ${token}` });
const keys = await generateKeyPair('ES256');
const jwks = { keys: [await exportJWK(keys.publicKey)] };
const auth = { jwks, issuer: 'issuer', audience: 'shop' };
const valid = { iss: 'issuer', aud: 'shop', exp: Math.floor(Date.now() / 1000) + 600 };
const sign = (claims = {}, key = keys.privateKey, alg = 'ES256') =>
  new SignJWT({ ...valid, ...claims }).setProtectedHeader({ alg }).sign(key);

test('public names what is discoverable, and counts everything', async () => {
  expect(await (await serve({}))()).toMatchObject({
    tools: { supported: true, count: 6, available: ['search', 'admin_reset'] },
    prompts: { supported: true, count: 2, available: ['greet'] },
    resources: { supported: false, count: 0, available: [] },
    cache: 'public, max-age=60',
  });
});

test('dev adds development tools only, and hidden takes names away', async () => {
  expect((await (await serve({ dev: true, hidden: [' Admin_* '] }))()).tools.available).toEqual([
    'search',
    'server_control',
  ]);
});

test('count has no names, and none has no word about tools', async () => {
  expect((await (await serve({ policy: 'count' }))()).tools).toEqual({ supported: true, count: 6 });
  expect((await (await serve({ policy: 'none' }))()).text).not.toMatch(/tools|count|search/);
});

describe('authenticated', () => {
  test('verifies a fixed token', async () => {
    const get = await serve({ policy: 'authenticated', auth: { token: 'right-token' } });
    for (const headers of [{}, bearer('wrong'), bearer('right-token2'), { authorization: 'Basic right-token' }]) {
      expect(await get(headers)).toMatchObject({
        text: expect.not.stringContaining('search'),
        cache: 'private, no-store',
      });
    }
    expect(await get(bearer('right-token'))).toMatchObject({
      tools: { available: ['search', 'admin_reset'] },
      cache: 'private, no-store',
    });
  });

  test('verifies a JWT against keys fetched over HTTP', async () => {
    const url = await listen((_, response) => response.end(JSON.stringify(jwks)));
    const errors = [];
    const get = await serve({ policy: 'authenticated', auth: { ...auth, jwks: url }, onError: (e) => errors.push(e) });
    const refused = {
      forged: await sign({}, (await generateKeyPair('ES256')).privateKey),
      expired: await sign({ exp: valid.exp - 1200 }),
      endless: await sign({ exp: undefined }),
      early: await sign({ nbf: valid.exp }),
      otherIssuer: await sign({ iss: 'other' }),
      otherAudience: await sign({ aud: 'other' }),
      unsigned: new UnsecuredJWT(valid).encode(),
      publicKeyAsSecret: await sign({}, Buffer.from(JSON.stringify(jwks.keys[0])), 'HS256'),
      garbage: 'a.b.c',
    };
    for (const [kind, token] of Object.entries(refused)) {
      expect([kind, (await get(bearer(token))).tools]).toEqual([kind, { supported: true, count: 6 }]);
    }
    expect((await get(bearer(await sign()))).tools.available).toEqual(['search', 'admin_reset']);
    expect(errors).toEqual([]);
  });

  test('shows no names when the keys cannot be fetched, and tells the operator', async () => {
    const url = await listen((_, response) => response.writeHead(500).end());
    const errors = [];
    const get = await serve({ policy: 'authenticated', auth: { ...auth, jwks: url }, onError: (e) => errors.push(e) });
    expect((await get(bearer(await sign()))).tools.available).toBeUndefined();
    expect(errors).toHaveLength(1);
  });
});

describe('custom', () => {
  test('rules go by verified roles and claims, and never lift a hidden name', async () => {
    const rules = [
      { roles: ['admin'], show: ['*'] },
      { claims: { scope: 'read', team: 'ops' }, show: ['search'] },
    ];
    const get = await serve({ policy: { rules }, auth });
    const names = async (token) => (await get(bearer(token))).tools.available;
    expect(await names(await sign({ roles: ['admin'] }))).toEqual(['search', 'admin_reset']);
    expect(await names(await sign({ scope: 'write read', team: 'ops' }))).toEqual(['search']);
    expect(await names(await sign({ scope: 'read' }))).toEqual([]);
    expect(await names(new UnsecuredJWT({ ...valid, roles: ['admin'] }).encode())).toEqual([]);
    expect((await get()).cache).toBe('private, no-store');
  });

  test('a forwarded address counts only from a trusted proxy, read from the right', async () => {
    const policy = { rules: [{ from: ['192.0.2.0/24', '2001:db8::/32'], show: ['search'] }] };
    const direct = await serve({ policy });
    const proxied = await serve({ policy, trustedProxies: ['127.0.0.1'] });
    const names = async (get, chain) => (await get({ 'x-forwarded-for': chain })).tools.available;
    expect(await names(direct, '192.0.2.7')).toEqual([]);
    for (const chain of ['192.0.2.7', '192.0.2.7:4711, 127.0.0.1', '[2001:db8::1]:80', '::ffff:192.0.2.7']) {
      expect(await names(proxied, chain)).toEqual(['search']);
    }
    for (const chain of ['192.0.2.7, 198.51.100.1', '192.0.2.7, unknown'])
      expect(await names(proxied, chain)).toEqual([]);
  });

  test('a function decides, and one that fails shows nothing', async () => {
    const byHeader = await serve({ policy: async (item, { request }) => item.name === request.headers['x-want'] });
    expect((await byHeader({ 'x-want': 'search' })).tools.available).toEqual(['search']);
    const failing = await serve({ policy: (_, __, kind) => kind === 'tools' || Promise.reject(new Error('db down')) });
    expect(await failing()).toMatchObject({ tools: { available: [] }, text: expect.not.stringContaining('db down') });
  });
});

test.each([
  [{ policy: 'authenticated' }, /nothing to verify/],
  [{ policy: 'private' }, /no policy "private"/],
  [{ policy: 'authenticated', auth: { token: undefined } }, /empty/],
  [{ auth: { jwks } }, /issuer and an audience/],
  [{ policy: { rules: [{ role: ['admin'], show: ['*'] }] } }, /"role"/],
  [{ policy: { rules: [{ roles: ['admin'], show: ['*'] }] } }, /no key set/],
  [{ policy: { rules: [{ from: ['192.0.2.0/'], show: ['*'] }] } }, /not an address/],
])('refuses %j', (options, message) => {
  expect(() => createDiscoveryHandler({ catalog, ...options })).toThrow(message);
});

test('a catalog that fails gives 503, and other paths go to next', async () => {
  expect((await (await serve({ catalog: () => Promise.reject(new Error('gone')) }))()).status).toBe(503);
  const handler = createDiscoveryHandler({ catalog });
  const origin = await listen((request, response) => handler(request, response, () => response.end('mine')));
  expect(await (await fetch(`${origin}/other`)).text()).toBe('mine');
});
