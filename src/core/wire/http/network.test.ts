import { writeFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { makeCertificates } from '../../../../e2e/support/certificates.ts';
import { connectTo, failureOf, forThisTest } from '../../../../e2e/support/connect.ts';
import { serve } from '../../../../e2e/support/http.ts';
import { modernHandler } from '../../../../e2e/support/remote-servers.ts';
import { scratchFolder } from '../../../../e2e/support/servers.ts';
import { proxyFor } from './proxy.ts';

let pki;
beforeAll(async () => void (pki = await makeCertificates(scratchFolder())));
afterEach(() => vi.unstubAllEnvs());

const using = (remote) => ({ options: { remote } });
const startTls = (tls = {}) => forThisTest(serve(modernHandler(), { ...pki.server, ...tls }));

/** Takes every request to `port` on loopback, whatever host it names, so that no name is ever looked up. */
async function startProxy(port, credentials = 'pat:s3 cret') {
  const allows = ({ headers }) => headers['proxy-authorization'] === `Basic ${btoa(credentials)}`;
  const proxy = await forThisTest(
    serve((request, response, body) => {
      if (!allows(request)) return response.writeHead(407).end();
      const onward = { host: '127.0.0.1', port, path: '/mcp', method: request.method, headers: request.headers };
      httpRequest(onward, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers))).end(body);
    }),
  );
  const tunnels = [];
  proxy.server.on('connect', (request, socket) => {
    if (!allows(request)) return socket.end('HTTP/1.1 407 No\r\ncontent-length: 0\r\n\r\n');
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
    socket
      .on('error', () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  return { ...proxy, tunnels, withPassword: proxy.origin.replace('//', '//pat:s3%20cret@') };
}

describe('TLS', () => {
  test('a private CA is refused until it is given, as PEM or DER', async () => {
    const { url } = await startTls();
    expect((await failureOf(url)).code).toBe('tls-untrusted');
    const der = join(scratchFolder(), 'ca.cer');
    writeFileSync(der, Buffer.from(pki.ca.replace(/-----[^-]+-----/g, ''), 'base64'));
    for (const caFile of [pki.files.caFile, der])
      expect(await (await connectTo(url, using({ caFile }))).echo()).toBe('ECHO:ahoy');
  });

  test('a client certificate is presented', async () => {
    const { url } = await startTls({ requestCert: true, ca: pki.ca });
    const { message, fix } = await failureOf(url, using({ caFile: pki.files.caFile }));
    expect(message + fix).toContain('client certificate');
    expect(await (await connectTo(url, using(pki.files))).echo()).toBe('ECHO:ahoy');
  });

  test('a missing or wrong file is named', async () => {
    const { url } = await startTls();
    const { caFile, keyFile } = pki.files;
    expect((await failureOf(url, using({ caFile: `${caFile}.gone` }))).message).toMatch(
      /CA file .*gone does not exist/,
    );
    expect((await failureOf(url, using({ caFile: keyFile }))).message).toMatch(/CA file .* cannot be used/);
    expect((await failureOf(url, using({ certFile: caFile, keyFile }))).message).toMatch(
      /client certificate .* cannot be used/,
    );
  });
});

describe('proxies', () => {
  test('HTTPS_PROXY tunnels, and the certificate is still checked', async () => {
    const { port, requests } = await startTls();
    const { withPassword, tunnels } = await startProxy(port);
    for (const name of ['https_proxy', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
    vi.stubEnv('HTTPS_PROXY', withPassword);
    expect(await (await connectTo('https://tides.test/mcp', using(pki.files))).echo()).toBe('ECHO:ahoy');
    expect(tunnels).toContain('tides.test:443');
    expect(JSON.stringify(requests)).not.toContain('proxy-authorization');
    expect((await failureOf('https://other.test/mcp', using(pki.files))).code).toBe('tls-wrong-host');
  });

  test("a server's own proxy carries plain HTTP", async () => {
    const { port, url } = await forThisTest(serve(modernHandler()));
    const { withPassword, requests } = await startProxy(port);
    expect(await (await connectTo(url, using({ proxy: withPassword }))).echo()).toBe('ECHO:ahoy');
    expect(requests[0].url).toBe(url);
  });

  test.each(['http', 'https'])("the proxy's own failures are told apart, for %s", async (scheme) => {
    const { origin, stop, port } = await startProxy(0);
    const failure = () => failureOf(`${scheme}://127.0.0.1:${port}/mcp`, using({ proxy: origin }));
    expect((await failure()).code).toBe('proxy-auth-required');
    stop();
    expect((await failure()).code).toBe('proxy-unreachable');
  });

  test.each([
    ['https://a.example', { HTTPS_PROXY: 'gate:3128' }, 'http://gate:3128/'],
    ['http://a.example', { HTTPS_PROXY: 'gate:3128' }, undefined],
    ['http://a.example', { ALL_PROXY: 'https://gate' }, 'https://gate/'],
    ['https://localhost:8443', { HTTPS_PROXY: 'gate' }, undefined],
    ['https://mcp.a.example', { https_proxy: 'gate', NO_PROXY: 'b.example, A.example' }, undefined],
    ['https://a.example', { https_proxy: 'gate', no_proxy: '.a.example' }, undefined],
    ['https://nota.example', { https_proxy: 'gate', no_proxy: 'a.example' }, 'http://gate/'],
    ['https://a.example', { https_proxy: 'gate', no_proxy: 'a.example:8443' }, 'http://gate/'],
    ['https://a.example', { https_proxy: 'gate', no_proxy: '*' }, undefined],
    ['https://10.1.2.3', { https_proxy: 'gate', no_proxy: '10.0.0.0/8' }, undefined],
    ['https://11.1.2.3', { https_proxy: 'gate', no_proxy: '10.0.0.0/8,x/y' }, 'http://gate/'],
  ])('%s with %j', (url, env, expected) => {
    expect(proxyFor(new URL(url), undefined, env)?.href).toBe(expected);
    expect(proxyFor(new URL(url), 'none', env)).toBeUndefined();
  });
});
