import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { problemOf } from '#shared/problem.ts';
import { serverSpec } from '#shared/server.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { SecretStore } from '#core/secrets/store.ts';
import { connectTo, failureOf, forThisTest } from '../../../../e2e/support/connect.ts';
import { serve } from '../../../../e2e/support/http.ts';
import { approveInBrowser, REGISTERED, startProtectedServer } from '../../../../e2e/support/oauth-server.ts';
import { modernHandler, REMOTE_KINDS, sessionHandler } from '../../../../e2e/support/remote-servers.ts';
import { withAccount } from './account.ts';

const ANY_PORT = 'http://localhost:0/back';

async function setUp(handler = modernHandler()) {
  const server = await forThisTest(startProtectedServer(handler));
  const seen = { steps: [] };
  const auth = {
    store: () => new SecretStore(),
    redactor: new Redactor(),
    openBrowser: vi.fn(approveInBrowser),
    onSteps: (steps) => (seen.steps = steps),
  };
  const states = () => seen.steps.map(({ id, state }) => `${id} ${state}`);
  const connect = (remote = {}, options = {}) => connectTo(server.url, { options: { remote } }, { auth, ...options });
  const failure = (remote = {}, options = {}) => connect(remote, options).then(() => undefined, problemOf);
  return { ...server, auth, states, connect, failure };
}

test.each(REMOTE_KINDS)('signs in, refreshes once for all waiting calls, and remembers: $name', async ({ handler }) => {
  const { connect, accessTokens, grants, states, auth, issued } = await setUp(handler());
  const { echo, frames } = await connect();
  expect(states()).toEqual(
    ['challenge', 'resource', 'metadata', 'client', 'browser', 'token', 'retry'].map((id) => `${id} done`),
  );
  await echo();
  accessTokens.clear();
  expect(await Promise.all([echo(), echo(), echo()])).toEqual(Array(3).fill('ECHO:ahoy'));
  expect(await (await connect()).echo()).toBe('ECHO:ahoy');
  expect(grants()).toEqual(['authorization_code', 'refresh_token']);
  const shown = JSON.stringify(auth.redactor.redactValue(frames));
  expect(issued.filter((secret) => shown.includes(secret))).toEqual([]);
  expect(issued.filter((secret) => JSON.stringify(frames).includes(secret))).toEqual(issued);
});

describe('tokens', () => {
  test('a connection with no hooks opens nothing and reads no stored token', async () => {
    const { connect, url, issuer } = await setUp();
    await connect();
    issuer.requests.length = 0;
    expect((await failureOf(url)).code).toBe('auth-required');
    expect(issuer.requests).toEqual([]);
  });

  test("they go to no other URL, and the server's headers do not go to the authorization server", async () => {
    const { url, auth, mcp, issuer } = await setUp();
    await connectTo(url, { headers: { 'X-Api-Key': 'for-the-server' } }, { auth });
    expect(JSON.stringify(issuer.requests)).not.toContain('for-the-server');
    mcp.requests.length = 0;
    await failureOf(`${mcp.origin}/other`, {}, { auth: { store: auth.store } });
    expect(mcp.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  });

  test("a connection takes up another's refresh, since refresh tokens work once", async () => {
    const { connect, accessTokens, grants } = await setUp();
    const [first, second] = [await connect(), await connect()];
    accessTokens.clear();
    expect([await first.echo(), await second.echo()]).toEqual(['ECHO:ahoy', 'ECHO:ahoy']);
    accessTokens.clear();
    expect(await Promise.all([first.echo(), second.echo()])).toEqual(['ECHO:ahoy', 'ECHO:ahoy']);
    expect(grants()).toEqual(['authorization_code', 'refresh_token', 'refresh_token']);
  });

  test('a refresh token that has lapsed leads to the browser', async () => {
    const { connect, accessTokens, refreshTokens, states } = await setUp();
    const { echo } = await connect();
    for (const tokens of [accessTokens, refreshTokens]) tokens.clear();
    expect(await echo()).toBe('ECHO:ahoy');
    expect(states()).toEqual(expect.arrayContaining(['refresh passed-over', 'browser done']));
  });

  test('a step-up keeps the scopes that were held', async () => {
    const { connect, rules } = await setUp();
    rules.callScope = 'write';
    const { echo, connection } = await connect();
    expect(await echo()).toBe('ECHO:ahoy');
    expect((await connection.link.oauth.status()).scope).toBe('read write');
  });

  test("the app seals its own, and leaves the command's where the command can read them", async () => {
    const { connect, url, auth, accessTokens } = await setUp();
    const keychain = { encrypt: async (text) => btoa(text), decrypt: async (sealed) => atob(sealed) };
    const inApp = { auth: { ...auth, store: () => new SecretStore({ keychain, place: async () => 'keychain' }) } };
    const unattended = () => failureOf(url, {}, { auth: { store: auth.store } });
    await connect({}, inApp);
    expect((await unattended()).code).toBe('auth-required');
    await connect();
    accessTokens.clear();
    await connect({}, inApp);
    expect([await unattended(), auth.openBrowser.mock.calls.length]).toEqual([undefined, 2]);
  });

  test('those stored in version 1 are read', async () => {
    const { secrets } = JSON.parse(readFileSync(new URL('fixtures/secrets-v1.json', import.meta.url), 'utf8'));
    const auth = { store: () => ({ get: async (key) => secrets[key]?.value }) };
    const status = await withAccount(serverSpec({ name: 's', url: 'https://tides.test/mcp' }), { auth }, (oauth) =>
      oauth.status(),
    );
    expect(status).toEqual({
      issuer: 'https://id.tides.test',
      clientId: 'harbour',
      scope: 'read',
      expiresAt: 1_800_000_000_000,
      canRefresh: true,
    });
  });

  test.each(['oauth-authorization-server', 'openid-configuration'])(
    'signing out deletes and revokes them, by %s',
    async (document) => {
      const { connect, url, auth, accessTokens, refreshTokens, rules } = await setUp();
      rules.document = document;
      await connect();
      const account = (work) => withAccount(serverSpec({ name: 's', url }), { auth }, work);
      expect(await account((oauth) => oauth.signOut())).toBe('revoked');
      expect([accessTokens.size, refreshTokens.size, await account((oauth) => oauth.status())]).toEqual([
        0,
        0,
        undefined,
      ]);
    },
  );
});

describe('clients', () => {
  test('a registered one is used, and its secret stays with its issuer', async () => {
    const { connect, failure, issuer, rules, accessTokens } = await setUp();
    const remote = { ...REGISTERED, redirectUri: ANY_PORT };
    await connect(remote);
    expect(issuer.requests.map(({ url }) => url)).not.toContain('/register');
    const other = await forThisTest(startProtectedServer());
    rules.resource = { authorization_servers: [other.issuer.origin] };
    accessTokens.clear();
    expect((await failure(remote)).code).toBe('issuer-changed');
    expect(other.issuer.requests.map(({ method }) => method)).toEqual(['GET']);
  });

  test('client credentials need no browser', async () => {
    const { url, accessTokens, grants } = await setUp();
    const { echo } = await connectTo(url, { options: { remote: { ...REGISTERED, grant: 'client_credentials' } } });
    accessTokens.clear();
    expect([await echo(), grants()]).toEqual(['ECHO:ahoy', ['client_credentials', 'client_credentials']]);
  });
});

describe('the browser', () => {
  test('a visit with the wrong state is ignored, and the port closes afterwards', async () => {
    const { connect, auth } = await setUp();
    let callback;
    let status;
    auth.openBrowser.mockImplementation(async (url) => {
      callback = new URL(url).searchParams.get('redirect_uri');
      ({ status } = await fetch(`${callback}?code=forged&state=guess`));
      await approveInBrowser(url);
    });
    expect([await (await connect({ redirectUri: ANY_PORT })).echo(), status]).toEqual(['ECHO:ahoy', 400]);
    await expect(fetch(callback)).rejects.toThrow();
  });

  test("time spent there is not the server's", async () => {
    const { connect, auth } = await setUp();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    auth.openBrowser.mockImplementation(async (url) => {
      vi.advanceTimersByTime(120_000);
      await approveInBrowser(url);
    });
    const { echo } = await connect({}, { timeoutMs: 30_000 }).finally(() => vi.useRealTimers());
    expect(await echo()).toBe('ECHO:ahoy');
  });

  test('disconnecting ends a sign-in that a call is waiting for', async () => {
    const { connect, auth, accessTokens, refreshTokens, states } = await setUp(sessionHandler());
    const { connection, call } = await connect();
    for (const tokens of [accessTokens, refreshTokens]) tokens.clear();
    auth.openBrowser.mockImplementation(() => void connection.close());
    expect((await call('echo')).outcome).toBe('failed');
    await connection.close();
    await vi.waitFor(() => expect(states().at(-1)).toBe('browser failed'), 10_000);
  });

  test('the redirect URI must be on this machine', async () => {
    const { failure } = await setUp();
    expect((await failure({ redirectUri: 'http://0.0.0.0:6637/callback' })).message).toContain(
      'not an http URL on this machine',
    );
  });

  test('the sign-in can be given up', async () => {
    const { failure, auth } = await setUp();
    auth.openBrowser.mockImplementation((_url, cancel) => cancel());
    expect((await failure()).code).toBe('sign-in-cancelled');
  });
});

describe('a failure names its step', () => {
  test.each([
    ['resource', 'resource-mismatch', { resource: { resource: 'https://elsewhere.example/mcp' } }, /elsewhere/],
    ['metadata', 'issuer-mismatch', { metadata: { issuer: 'https://elsewhere.example' } }, /elsewhere/],
    ['metadata', 'sign-in-failed', { metadata: { token_endpoint: undefined } }, /token_endpoint/],
    ['client', 'sign-in-failed', { registers: false }, /register.*--client-id/],
    ['browser', 'oauth-error', { deny: true }, /access_denied: The user said no/],
    ['browser', 'insecure-endpoint', { metadata: { authorization_endpoint: 'file:///etc/passwd' } }, /file:/],
    ['retry', 'token-rejected', { rejectTokens: true }, /audience/],
  ])('%s: %s', async (step, code, change, text) => {
    const { failure, rules, states, auth } = await setUp();
    Object.assign(rules, change);
    const problem = await failure();
    expect([problem.code, states().at(-1)]).toEqual([code, `${step} failed`]);
    expect(`${problem.message} ${problem.fix}`).toMatch(text);
    expect(auth.openBrowser).toHaveBeenCalledTimes(change.deny || change.rejectTokens ? 1 : 0);
  });

  test('token: a wrong secret', async () => {
    const { failure } = await setUp();
    const { message, fix } = await failure({ ...REGISTERED, clientSecret: 'wrong', grant: 'client_credentials' });
    expect(`${message} ${fix}`).toMatch(/"Token request".*invalid_client.*secret/);
  });

  test('a server with no OAuth is said to want a key, and its own header is not replaced', async () => {
    const { auth } = await setUp();
    const { url } = await forThisTest(serve((_, response) => response.writeHead(401).end()));
    expect((await failureOf(url, {}, { auth })).fix).toContain('API key');
    expect((await failureOf(url, { headers: { authorization: 'Bearer stale' } }, { auth })).code).toBe('auth-rejected');
    expect(auth.openBrowser).not.toHaveBeenCalled();
  });
});
