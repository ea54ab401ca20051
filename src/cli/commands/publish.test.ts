import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { publishableEndpoint } from '#core/discovery/publish/live-catalog.ts';
import {
  commandLine,
  isAlive,
  readPids,
  ROOT,
  scratchFolder,
  sonde,
  testServer,
} from '../../../e2e/support/servers.ts';

const RAW = ['--server', commandLine(testServer('raw'))];

async function publish(args, env = {}) {
  const child = spawn(process.execPath, [join(ROOT, 'bin/sonde.mjs'), 'publish', '--port', '0', ...args], {
    env: { ...process.env, ...env },
  });
  onTestFinished(() => void child.kill());
  const url = String((await once(child.stdout, 'data'))[0]).trim();
  const tools = async (headers = {}) => (await (await fetch(url, { headers })).json()).capabilities?.tools;
  return { child, url, tools };
}

test.for(['legacy', 'modern'])('serves on loopback and follows a %s catalog, until its server goes', async (era) => {
  const folder = scratchFolder();
  const [pids, file] = [join(folder, 'pids'), join(folder, 'name')];
  writeFileSync(file, '');
  const { child, url, tools } = await publish(['--server', commandLine(testServer('growing', era, file, pids))]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\.well-known\/mcp\.json$/);
  expect(await tools()).toEqual({ supported: true, count: 2, available: ['first'] });
  writeFileSync(file, 'second');
  await expect.poll(tools, { timeout: 20_000 }).toMatchObject({ count: 3, available: ['first', 'second'] });
  const [foreign] = await once(get(url, { headers: { host: 'rebound.example' } }), 'response');
  expect(foreign.resume().statusCode).toBe(403);
  if (era === 'legacy') {
    process.kill(readPids(pids)[0]);
    await expect.poll(async () => (await fetch(url)).status, { timeout: 20_000 }).toBe(503);
  }
  child.kill();
  await once(child, 'exit');
  await expect.poll(() => readPids(pids).filter(isAlive), { timeout: 20_000 }).toEqual([]);
});

test('checks a token from the environment', async () => {
  const { tools } = await publish([...RAW, '--policy', 'authenticated', '--token-env', 'DISCOVERY_TOKEN'], {
    DISCOVERY_TOKEN: 'open-sesame',
  });
  expect((await tools({ authorization: 'Bearer wrong' })).available).toBeUndefined();
  expect((await tools({ authorization: 'Bearer open-sesame' })).available).toContain('echo');
});

test('applies the policy file of the guide', async () => {
  const { publicKey, privateKey } = await generateKeyPair('ES256');
  const jwks = join(scratchFolder(), 'keys.json');
  writeFileSync(jwks, JSON.stringify({ keys: [await exportJWK(publicKey)] }));
  const policy = join(ROOT, 'docs/examples/discovery-policy.json');
  const { tools } = await publish([...RAW, '--policy', policy, '--jwks', jwks, '--issuer', 'me', '--audience', 'you']);
  const token = await new SignJWT({ iss: 'me', aud: 'you', roles: ['admin'], team: 'ops' })
    .setExpirationTime('1h')
    .setProtectedHeader({ alg: 'ES256' })
    .sign(privateKey);
  expect((await tools()).available).toEqual(['echo']);
  expect((await tools({ 'x-forwarded-for': '192.0.2.9' })).available).toEqual(['echo', 'flood', 'fail']);
  const { available, count } = await tools({ authorization: `Bearer ${token}` });
  expect([available.length, available.includes('crash')]).toEqual([count - 1, false]);
});

test.each([
  ['{"rule": []}', /"rule"/],
  ['{"policy": "public", "rules": []}', /would ignore/],
  ['{\n"rules": [}', /line 2/],
  ['{"version": 2}', /newer version/],
  ['{"policy": "authenticated"}', /--token-env/],
])('refuses the policy file %j', async (text, message) => {
  const path = join(scratchFolder(), 'policy.json');
  writeFileSync(path, text);
  expect(await sonde(['publish', ...RAW, '--port', '0', '--policy', path])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test('publishes no part of a URL that could be a key', () => {
  expect(publishableEndpoint('https://me:pw@example.com/api/v1/mcp?key=abc')).toBe('https://example.com/api/v1/mcp');
  expect(publishableEndpoint('https://example.com/s/9fQ2xLp7/mcp')).toBeUndefined();
});

test('mcp-sonde/discovery loads in plain Node', () => {
  const script = "console.log(Object.keys(await import('mcp-sonde/discovery')).join())";
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: ROOT, encoding: 'utf8' })).toBe(
    'createDiscoveryHandler\n',
  );
});
