import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmServer as record } from './servers/registry.ts';
import { expect, test } from './support/app.ts';
import { FILES_PACKAGE, sampleRegistry } from './support/registry.ts';
import { startHttpServer } from './support/servers.ts';

const row = (app, name) => app.page.getByRole('option', { name, exact: true });

async function search(app, query) {
  await app.page.getByRole('searchbox', { name: 'Search the Registry' }).fill(query);
  await app.page.keyboard.press('Enter');
}

test('searches only when asked, and starts a real npm package once approved', async ({ app }) => {
  const python = {
    name: 'org.example/file-stats',
    description: 'Sizes and dates of files',
    version: '0.4.0',
    packages: [{ registryType: 'pypi', identifier: 'file-stats', version: '0.4.0' }],
  };
  const registry = await sampleRegistry(app.home, [
    python,
    record('net.example/old-files', 'Files, <b>unpinned</b>', { version: 'latest' }),
  ]);
  const page = await app.launch({ env: { SONDE_REGISTRY_URL: registry.url } });
  await app.command('Search the Registry');
  await app.checkView('registry-empty');
  expect(registry.requests).toEqual([]);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  registry.intercept = (url) => (url.searchParams.has('search') ? undefined : held);
  await search(app, 'sizes');
  await expect(page.getByText('No server matches')).toBeVisible();
  await app.command('Stop syncing the Registry');
  await expect(page.getByText('results are partial')).toBeVisible();
  await app.button('Search').click();
  await expect(app.button('Stop')).toBeVisible();
  release();
  await expect(row(app, 'org.example/file-stats')).toBeVisible();

  await search(app, 'files');
  await row(app, 'net.example/old-files').click();
  await expect(page.getByRole('alert')).toContainText('exact version');
  await row(app, 'org.example/file-stats').click();
  await expect(page.getByRole('status', { name: 'Command' })).toHaveText('uvx file-stats@0.4.0');
  await row(app, 'com.example/files').click();
  await expect(app.button('Approve and connect')).toBeDisabled();
  await app.field('folder').fill('/srv/notes');
  await app.checkView('registry');
  await app.field('folder').fill(app.home);
  await expect(page.getByRole('status', { name: 'Command' })).toHaveText(`npx -y ${FILES_PACKAGE} ${app.home}`);
  await app.button('Approve and connect').click();
  await expect(app.serverRow('files')).toHaveAttribute('aria-description', 'connected', { timeout: 60_000 });
  await app.run('list_allowed_directories');
  await expect(app.response).toContainText(app.home);

  registry.close();
  await app.command('Search the Registry');
  await search(app, 'sizes');
  await expect(row(app, 'org.example/file-stats')).toBeVisible();
  await expect(page.getByText(/seconds? old/)).toBeVisible();
});

test('connects a remote server with a key that is shown and stored nowhere', async ({ app }) => {
  const remote = await startHttpServer('modern', '--http');
  const remotes = [
    { type: 'streamable-http', url: remote.url, headers: [{ name: 'X-Pass', isRequired: true, isSecret: true }] },
  ];
  const registry = await sampleRegistry(app.home, [
    { name: 'com.example/hosted', description: 'Hosted', version: '1.0.0', remotes },
  ]);
  const page = await app.launch({ env: { SONDE_REGISTRY_URL: registry.url } });
  await app.command('Search the Registry');
  registry.intercept = () => [503, {}];
  await search(app, 'hosted');
  await expect(page.getByRole('alert')).toContainText('HTTP 503');
  await app.checkView('registry-failed');
  registry.intercept = undefined;
  await app.button('Try again').click();
  await row(app, 'com.example/hosted').click();
  await page.getByLabel(/^X-Pass/).fill('very-private-pass');
  await expect(page.getByRole('status', { name: 'Address' })).toContainText('X-Pass: ${secret:X-Pass}');
  await app.button('Approve and connect').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /this run/i })
    .click();
  await app.run('headers');
  await expect(app.response).toContainText('very-private-pass');
  expect(readFileSync(join(app.env.SONDE_HOME, 'servers.json'), 'utf8')).not.toContain('very-private-pass');
  registry.close();
  remote.stop();
});
