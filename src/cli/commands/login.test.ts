import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { grantKey } from '#core/connection/auth/grants.ts';
import { SecretStore } from '#core/secrets/store.ts';
import { Workspace } from '#core/workspace/workspace.ts';
import { makeCertificates } from '../../../e2e/support/certificates.ts';
import { forThisTest } from '../../../e2e/support/connect.ts';
import { serve } from '../../../e2e/support/http.ts';
import { REGISTERED, startProtectedServer } from '../../../e2e/support/oauth-server.ts';
import { modernHandler, REMOTE_KINDS } from '../../../e2e/support/remote-servers.ts';
import { commandLine, scratchFolder, sonde } from '../../../e2e/support/servers.ts';

const BROWSER = commandLine({ command: process.execPath, args: ['-e', 'fetch(process.argv[1])'] });
const ANSWERED = { status: 0, stdout: 'ECHO:hello\n', stderr: '' };
const echo = (url, flags = [], env = {}) =>
  sonde(['call', 'echo', '--url', url, '--arg', 'message=hello', ...flags], { env: { BROWSER, ...env } });

test.each(REMOTE_KINDS)('calls over $name, with a header', async ({ handler }) => {
  const { url, requests } = await forThisTest(serve(handler()));
  expect(await echo(url, ['--header', 'Authorization: Bearer KEY'])).toEqual(ANSWERED);
  expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer KEY']));
});

test('signs in, keeps and refreshes the tokens, and signs out', async () => {
  const { url, accessTokens, refreshTokens, issued, grants } = await forThisTest(startProtectedServer());
  expect(await echo(url)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*requires sign-in.*sonde login/s),
  });

  const { status, stdout, stderr } = await sonde(['login', '--url', url, '--verbose'], { env: { BROWSER } });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^Signed in to .* for read/)]);
  expect(stderr).toMatch(
    /✓ Client registration.*go to:\nhttp.*✓ Token request.*access_token.*✓ Request with the token: Accepted/s,
  );
  expect(issued.filter((secret) => stderr.includes(secret))).toEqual([]);
  if (process.platform !== 'win32') expect(statSync(join(process.env.SONDE_HOME, 'secrets.json')).mode & 0o77).toBe(0);

  accessTokens.clear();
  expect([await echo(url), grants()]).toEqual([ANSWERED, ['authorization_code', 'refresh_token']]);
  expect((await sonde(['probe', '--url', url])).status).toBe(0);
  expect((await sonde(['logout', '--url', url])).stdout).toContain('revoked');
  expect([refreshTokens.size, (await echo(url)).status]).toEqual([0, 1]);
});

test('what the app sealed is named as the cause of a failure, and logout deletes it', async () => {
  const inApp = new SecretStore({ keychain: { encrypt: async (text) => btoa(text) }, place: async () => 'keychain' });
  const [open, guarded] = await Promise.all([forThisTest(serve(modernHandler())), forThisTest(startProtectedServer())]);
  await new Workspace(inApp).add(serverSpec({ name: 'keyed', url: open.url, headers: { API_KEY: 'planted-key' } }));
  const saved = ['call', 'echo', '--saved', 'keyed', '--arg', 'message=hello'];
  expect((await sonde(saved)).stderr).toMatch(/--env API_KEY=VALUE.*OS keychain/s);
  expect(await sonde([...saved, '--env', 'API_KEY=another-key'])).toEqual(ANSWERED);

  await inApp.set(grantKey(new URL(guarded.url)), '{}');
  expect((await echo(guarded.url)).stderr).toMatch(/requires sign-in.*OS keychain/s);
  expect((await sonde(['logout', '--url', guarded.url])).stdout).toContain('deleted, but not revoked');
  expect((await echo(guarded.url)).stderr).not.toContain('keychain');
});

test('a failed sign-in names its step', async () => {
  const { url, rules } = await forThisTest(startProtectedServer());
  rules.deny = true;
  const { status, stderr } = await sonde(['login', '--url', url], { env: { BROWSER } });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/✗ Approval in the browser.*error: .*access_denied/s)]);
});

test('client credentials take their secret from a variable', async () => {
  const { url } = await forThisTest(startProtectedServer());
  const flags = [
    '--grant',
    'client_credentials',
    '--client-id',
    REGISTERED.clientId,
    '--client-secret',
    '${env:CLIENT_SECRET}',
  ];
  expect(await echo(url, flags, { CLIENT_SECRET: REGISTERED.clientSecret })).toEqual(ANSWERED);
});

test("trusts the system's CAs, and takes certificates as an editor on Windows saves them", async () => {
  const folder = scratchFolder();
  const { ca, server, files } = await makeCertificates(folder);
  const { url } = await forThisTest(serve(modernHandler(), { ...server, requestCert: true, ca }));
  const identity = ['--cert-file', files.certFile, '--key-file', files.keyFile];
  expect(await echo(url, identity, { SSL_CERT_FILE: files.caFile })).toEqual(ANSWERED);
  writeFileSync(files.caFile, `\uFEFF${ca.replace(/\r?\n/g, '\r\n')}`);
  expect(await echo(url, [...identity, '--ca-file', files.caFile])).toEqual(ANSWERED);
  expect((await echo(url, ['--ca-file', join(folder, 'none.pem')])).status).toBe(2);
});
