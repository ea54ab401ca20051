import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.ts';
import { serve } from './support/http.ts';
import { readPids, testServer } from './support/servers.ts';

test('plots a server, alerts once for each change, and keeps its history over a restart', async ({ app }) => {
  const posted: { event: string }[] = [];
  const hook = await serve((_, response, body) => response.end(String(posted.push(JSON.parse(body)))));
  hook.server.unref();
  let page = await app.launchWith({ harbour: testServer('patient', '--file', app.write('state.json', {})) });
  await app.serverRow('harbour').click();
  await app.electron.evaluate(({ Notification }) => {
    const shown: string[] = ((globalThis as any).notified = []);
    Notification.prototype.show = function () {
      shown.push(this.body);
    };
  });
  await app.command('Go to Monitor');
  await expect(page.getByText('No history yet')).toBeVisible();
  await app.checkView('monitor-empty');
  await app.button('Alert settings').click();
  await page.getByRole('checkbox', { name: 'Post to a webhook' }).check();
  await app.field('Webhook URL').fill(`${hook.origin}/hook`);
  await app.checkView('alert-settings');
  await app.button('Save').click();
  await page.addLocatorHandler(app.button('This run only'), (button) => button.click());
  await expect(page.getByRole('dialog', { name: 'Alert settings', includeHidden: true })).toHaveCount(0);

  await app.command('Monitor every 5 seconds');
  await expect(page.getByRole('combobox', { name: 'Interval' })).toHaveValue('5000');
  await app.button('Start monitoring').click();
  const row = () => page.getByRole('option', { name: 'harbour' });
  await expect(row()).toContainText('100');
  app.write('state.json', { ailments: ['refuses-handshake'] });
  await expect(row()).toContainText('down', { timeout: 20_000 });
  await expect(page.getByRole('alert')).toContainText('The handshake failed');
  app.write('state.json', { tools: [{ name: 'ebb', inputSchema: { type: 'object' } }] });
  await expect(row()).toContainText('98', { timeout: 20_000 });
  await expect
    .poll(() => posted.map(({ event }) => event))
    .toEqual(['down', 'recovered', 'score-dropped', 'catalog-changed']);
  expect(await app.electron.evaluate(() => (globalThis as any).notified)).toHaveLength(4);
  await expect(page.getByRole('img', { name: /^Uptime/ }).locator('canvas')).toBeVisible();
  await app.checkView('monitor');

  page = await app.restart();
  await app.command('Go to Monitor');
  await expect(row()).toContainText('98');
  await expect(page.getByRole('list', { name: 'Alerts' }).getByRole('listitem')).toHaveCount(4);
  await app.button('Stop monitoring').click();
  await expect(row()).toContainText('off');
  await app.command('Clear monitor history');
  await app.button('Clear').waitFor();
  await app.checkView('clear-monitor');
  await app.button('Clear').click();
  await expect(page.getByText('No history yet')).toBeVisible();
});

test('a monitor does not resume a command that has changed', async ({ app }) => {
  const pids = join(app.home, 'pids');
  let page = await app.launchWith({ harbour: testServer('patient') });
  await app.serverRow('harbour').click();
  await app.command('Go to Monitor');
  await app.button('Start monitoring').click();
  await expect(page.getByRole('option', { name: 'harbour' })).toContainText('100');
  await app.electron.close();

  app.write('pids', '');
  app.write('mcp.json', { mcpServers: { harbour: testServer('raw', '--pids', pids) } });
  page = await app.launch();
  await app.button('1 monitor, 1 down or paused').click();
  await expect(page.getByRole('alert')).toContainText('have changed since monitoring began');
  expect(readFileSync(pids, 'utf8')).toBe('');
  await app.checkView('monitor-paused');
  await app.command('Resume monitoring');
  await expect(page.getByRole('option', { name: 'harbour' })).toContainText('100');
  expect(readPids(pids)).toHaveLength(1);

  // Views rely on an answer coming after the events that led to it, however busy the page is. Each stop sends one.
  const overtaking = await page.evaluate(async () => {
    let [events, answers, early] = [0, 0, 0];
    window.sonde.onEvent((name) => name === 'monitor.states' && events++);
    for (let round = 0; round < 5; round++) {
      const stops = Array.from({ length: 10 }, async () => {
        await window.sonde.invoke('monitor', 'stop', '"no such server"');
        if (++answers > events) early++;
      });
      for (const busyUntil = Date.now() + 100; Date.now() < busyUntil;);
      await Promise.all(stops);
    }
    return early;
  });
  expect(overtaking).toBe(0);
});
