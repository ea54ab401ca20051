import { expect, test } from './support/app.ts';
import { serve } from './support/http.ts';
import { catchOpenedUrls, expectInTraffic, press } from './support/protocol.ts';
import { startHttpServer, testServer } from './support/servers.ts';

test('an app reaches its server and its declared origin, and nothing else', async ({ app }) => {
  test.slow();
  const [declared, undeclared] = [await serve((_, reply) => reply.end()), await serve((_, reply) => reply.end())];
  const env = { ORIGINS: `${declared.origin} ${undeclared.origin}` };
  const page = await app.launchWith({ harbour: { ...testServer('harbour'), env } });
  const opened = await catchOpenedUrls(app);
  await app.connect('harbour');
  await app.run('chart');
  await app.button('Open app').click();
  const view = page.frameLocator('iframe');
  const click = (name: string) => view.getByRole('button', { name }).click();
  const log = view.locator('pre');
  await expect(log).toContainText('depth 12 m');
  await expect(page.getByText(`May reach ${declared.origin}`)).toBeVisible();
  await expect(page.getByText(/Withheld.*unsafe-eval/)).toBeVisible();

  await click('Sound');
  await expect(log).toContainText('sounded 14 m');
  await click('Scuttle');
  await expect(log).toContainText('An app may not call scuttle');
  await click('Fetch');
  await expect(log).toContainText('declared reached, undeclared blocked');
  await expectInTraffic(app, 'App', 'app error');
  await click('Link');
  await app.button('Open in browser').waitFor();
  await app.checkView('app-link');
  await press(app, 'Open in browser');
  await expect.poll(opened).toEqual(['https://charts.example.com/']);
  await expectInTraffic(app, 'method:ui/initialize', 'from the app');
  await app.checkView('app');

  const reach = await log.evaluate(() => {
    const attempt = (read) => {
      try {
        return typeof read();
      } catch (error) {
        return error.name;
      }
    };
    return [() => window.sonde, () => window.require, () => parent.sonde, () => parent.document].map(attempt);
  });
  expect(reach).toEqual(['undefined', 'undefined', 'SecurityError', 'SecurityError']);
  const processes = await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.mainFrame.framesInSubtree.map((frame) => frame.processId),
  );
  expect(new Set(processes).size).toBe(2);

  await click('Leave');
  await expect(log).toHaveCount(0);
  expect(undeclared.requests).toEqual([]);
  await app.button('Reload').click();
  await click('Flood');
  await expect(page.getByRole('alert')).toContainText('The app was closed');
  declared.stop();
  undeclared.stop();
});

for (const path of ['/modern', '/legacy', '/sse']) {
  test(`an app runs, and is told when it closes, over ${path}`, async ({ app }) => {
    const http = await startHttpServer('harbour', '--http');
    const page = await app.launchWith({ harbour: { url: http.url + path } });
    await app.connect('harbour');
    await app.run('chart');
    await app.button('Open app').click();
    await expect(page.frameLocator('iframe').locator('pre')).toContainText('depth 12 m');
    await page.frameLocator('iframe').getByRole('button', { name: 'Sound' }).click();
    await expect(page.frameLocator('iframe').locator('pre')).toContainText('sounded 14 m');
    await expect(page.getByText('No network')).toBeVisible();
    await app.button('Close app').click();
    await expect(page.locator('iframe')).toHaveCount(0);
    await expectInTraffic(app, 'method:ui/resource-teardown', 'to the app');
    http.stop();
  });
}
