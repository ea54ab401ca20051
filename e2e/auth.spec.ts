import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type App, expect, test } from './support/app.ts';
import { invoke } from './support/engine.ts';
import { approveInBrowser, REGISTERED, startProtectedServer } from './support/oauth-server.ts';

let server: Awaited<ReturnType<typeof startProtectedServer>>;
test.beforeEach(async () => void (server = await startProtectedServer()));
test.afterEach(() => server.stop());

/** Launches with the system browser replaced by a list of the pages that it was asked for. */
async function launch(app: App) {
  const page = await app.launchWith({ tides: { url: server.url } });
  await app.electron.evaluate(({ shell }) => {
    globalThis.opened = [];
    shell.openExternal = async (url) => void globalThis.opened.push(url);
  });
  return page;
}

async function approve(app: App) {
  await expect(app.page.getByText('Approve the sign-in in your browser')).toBeVisible();
  await expect.poll(() => app.electron.evaluate(() => globalThis.opened.length)).toBe(1);
  await approveInBrowser(await app.electron.evaluate(() => globalThis.opened.pop()));
}

const keepInFile = (app: App) =>
  app.page
    .getByRole('dialog')
    .getByRole('button', { name: /private file/ })
    .click();
const step = (app: App, name: string) => app.page.getByRole('listitem', { name });

test('signs in, refreshes, steps up, remembers, and signs out', async ({ app }) => {
  const page = await launch(app);
  await app.showTab('Sign-in');
  await expect(page.getByText('Not signed in')).toBeVisible();
  await app.button('Connect').click();
  await expect(step(app, 'Approval in the browser: running')).toBeVisible();
  await approve(app);
  await app.button('This run only').waitFor();
  const backAt = performance.now();
  await keepInFile(app);
  await expect(step(app, 'Request with the token: done')).toBeVisible();
  await expect(page.getByRole('tab', { name: 'Health 100' })).toBeVisible();
  const sinceBackMs = performance.now() - backAt;
  const [id] = Object.keys(await invoke(app, 'doctor.all'));
  // The server's start is timed from when the user is done, however long they took.
  expect((await invoke(app, 'doctor.report', id)).latency.startupMs).toBeLessThan(sinceBackMs);
  await expect(page.getByRole('group', { name: 'Account' })).toContainText('scopes read');
  await app.checkView('sign-in');
  await step(app, 'Token request').getByText('/token').click();
  await expect(step(app, 'Token request')).toContainText(/code_verifier=\$\{secret:.*"access_token":"\$\{secret:/s);

  await app.button('Refresh token').click();
  await expect(step(app, 'Token refresh: done')).toBeVisible();
  await app.showTab('Tools');
  server.accessTokens.clear();
  await app.run('echo', { message: 'refreshed' });
  await expect(app.response).toContainText('ECHO:refreshed');
  server.rules.callScope = 'write';
  await app.run('echo', { message: 'wider' });
  await approve(app);
  await expect(app.response).toContainText('ECHO:wider');
  expect(server.grants()).toEqual(['authorization_code', 'refresh_token', 'refresh_token', 'authorization_code']);

  await app.electron.close();
  expect(app.filesWith(server.issued)).toEqual(['secrets.json']);
  await launch(app);
  await app.connect('tides');
  await app.showTab('Sign-in');
  await app.button('Sign out').click();
  await expect(app.page.getByText('Not signed in', { exact: true })).toBeVisible();
  expect(server.accessTokens.has(server.issued.at(-2))).toBe(false);
  expect(readFileSync(join(app.env.SONDE_HOME, 'secrets.json'), 'utf8')).not.toContain('oauth/');
});

test('a sign-in can be cancelled, a failure names its step, and client credentials need no browser', async ({
  app,
}) => {
  const page = await launch(app);
  await app.button('Connect').click();
  await app.button('Cancel sign-in').waitFor();
  await app.checkView('sign-in-waiting');
  await app.button('Cancel sign-in').click();
  await expect(page.getByRole('alert')).toContainText('It was cancelled');

  server.rules.registers = false;
  await app.button('Connect').click();
  await expect(page.getByRole('alert')).toContainText('Sign-in failed at "Client registration"');
  await app.button('Show the steps of the failed sign-in').click();
  await expect(step(app, 'Client registration: failed')).toContainText('lets no client register');
  await app.checkView('sign-in-failed');

  await app.showTab('Settings');
  await page.getByText('OAuth client').click();
  await page.getByRole('combobox', { name: 'Grant' }).selectOption('client_credentials');
  await app.field('Client id').fill(REGISTERED.clientId);
  await page.getByLabel('Client secret').fill(REGISTERED.clientSecret);
  await app.button('Save').click();
  await keepInFile(app);
  await expect(page.getByText('edited here')).toBeVisible();
  await app.connect('tides');
  expect(server.grants()).toEqual(['client_credentials']);
  await app.electron.close();
  expect(app.filesWith([REGISTERED.clientSecret, btoa(`${REGISTERED.clientId}:${REGISTERED.clientSecret}`)])).toEqual([
    'secrets.json',
  ]);
});
