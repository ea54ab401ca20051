import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from './support/app.ts';
import { makeCertificates } from './support/certificates.ts';
import { serve } from './support/http.ts';
import { modernHandler, REMOTE_KINDS, sessionHandler } from './support/remote-servers.ts';

const running = [];
const start = async (...args: Parameters<typeof serve>) => running[running.push(await serve(...args)) - 1];
test.afterEach(() => running.splice(0).forEach((server) => server.stop()));

test('each transport is found from its URL, and answers a call', async ({ app }) => {
  const servers = await Promise.all(REMOTE_KINDS.map(({ handler }) => start(handler())));
  const page = await app.launchWith(Object.fromEntries(servers.map(({ url }, index) => [`remote-${index}`, { url }])));
  for (const [index, { transport, era }] of REMOTE_KINDS.entries()) {
    await app.connect(`remote-${index}`);
    const header = page.getByRole('heading', { name: `remote-${index}` }).locator('..');
    await expect(header).toContainText(`${transport}${era === 'modern' ? '2026-07-28' : '2025-11-25'}`);
    await app.run('echo', { message: `over ${index}` });
    await expect(app.response).toContainText(`ECHO:over ${index}`);
    await expect(page.getByRole('alert')).toHaveCount(0);
  }
});

test('Traffic shows the HTTP side of a frame, and copies a curl command that works', async ({ app }) => {
  const server = await start(modernHandler());
  const page = await app.launchWith({ tides: { url: server.url, headers: { 'X-Api-Key': 'k3y-of-the-harbour' } } });
  await app.connect('tides');
  await app.run('echo', { message: `it's $HOME & "more"` });
  await expect(app.response).toContainText('ECHO:');
  await app.traffic.getByRole('row', { name: /sent.*tools\/call/ }).click();
  const http = page.getByRole('group', { name: 'HTTP', exact: true });
  await expect(http).toContainText(/POST.*mcp200.*ms/);
  await app.checkView('http-frame');
  await app.button('Headers').click();
  await expect(page.getByRole('dialog')).toContainText(/x-api-key: \$\{secret:.*mcp-name: echo.*Received.*date:/s);
  await app.checkView('http-headers');
  await page.keyboard.press('Escape');

  const copy = async (choice: string) => {
    await app.button('Copy as curl').click();
    await page.getByRole('menuitem', { name: choice }).click();
  };
  await copy('with placeholders');
  await expect.poll(() => app.clipboard()).toMatch(/^curl.*\$\{secret:/s);
  await copy('With secrets');
  await expect.poll(() => app.clipboard()).toContain('k3y-of-the-harbour');
  const original = server.requests.findLast(({ body }) => body.includes('tools/call'));
  const { stdout } = await promisify(exec)(await app.clipboard(), { env: { ...process.env, no_proxy: '*' } });
  expect(stdout).toContain(`ECHO:it's $HOME`);
  expect({ ...server.requests.at(-1).headers, connection: 'keep-alive' }).toEqual(original.headers);
});

test('a closed stream is resumed, an expired session replaced, and a failure explained', async ({ app }) => {
  const sessions = new Map();
  const inner = sessionHandler({ sessions });
  let isDown = false;
  const { url } = await start((request, response, body) =>
    isDown
      ? response.writeHead(502, { 'content-type': 'text/html' }).end('<title>Bad gateway</title>')
      : inner(request, response, body),
  );
  await app.launchWith({ tides: { url } });
  await app.connect('tides');
  await app.run('interrupt');
  await expect(app.response).toContainText('resumed');
  sessions.clear();
  await app.run('echo', { message: 'again' });
  await expect(app.response).toContainText('ECHO:again');
  expect(sessions.size).toBe(1);
  isDown = true;
  await app.button('Run').click();
  await expect(app.response).toContainText('HTTP 502 Bad Gateway with an HTML page');
  await expect(app.traffic).toContainText('http-gateway');
});

test('a private CA and a client certificate are set in the settings', async ({ app }) => {
  const pki = await makeCertificates(app.home);
  const { url } = await start(modernHandler(), { ...pki.server, requestCert: true, ca: pki.ca });
  const page = await app.launchWith({ tides: { url } });
  await app.button('Connect').click();
  await expect(page.getByRole('alert')).toContainText('not signed by a CA that this machine trusts');
  await app.showTab('Settings');
  await page.getByText('Proxy and certificates').click();
  await app.answerFileDialogs(pki.files.caFile);
  await app.button('Choose a file for CA file').click();
  await expect(app.field('CA file')).toHaveValue(pki.files.caFile);
  await app.field('Client certificate').fill(pki.files.certFile);
  await app.field('Client key').fill(pki.files.keyFile);
  await app.checkView('remote-settings');
  await app.button('Save').click();
  await expect(page.getByText('edited here')).toBeVisible();
  await app.connect('tides');
});
