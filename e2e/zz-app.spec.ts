import { test } from './support/app.ts';
import { startHostileSite } from './support/hostile-site.ts';
import { serve } from './support/http.ts';
test('app', async ({ app }) => {
  const beacon = await serve((q, r) => r.end());
  beacon.server.on('connection', (s) => { console.log('CONNECTION'); s.on('data', d=>console.log('DATA', d.subarray(0,30))) });
  const site = await startHostileSite(beacon.origin, 'aaaaaaaaaa', 'b');
  const page = await app.launchWith({ r: { url: site.origin + '/mcp' } });
  page.on('console', (m) => console.log('C', m.text().slice(0, 110)));
  page.on('pageerror', (m) => console.log('E', m.message));
  await app.connect('r'); await app.run('streams'); await app.button('Open app').click();
  await page.waitForTimeout(5000); console.log(page.frames().map(f=>f.url()), await page.getByRole('dialog').allInnerTexts());
  await page.screenshot({path:'/tmp/sv/app.png'});
  site.stop(); beacon.stop();
});
