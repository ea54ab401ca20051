import { test } from './support/app.ts';
import { inspectEngine } from './support/memory.ts';
import { notices } from './support/engine.ts';
test('app', async ({ app }) => {
  const page = await app.launch();
  page.on('load', () => console.log('LOAD'));
  console.log(
    await inspectEngine(app, 'Runtime.evaluate', {
      expression: 'setTimeout(() => { for (const all = []; ; ) all.push(Array(1e7).fill(0)) })',
    }),
  );
  for (let i = 0; i < 8; i++) {
    await page.waitForTimeout(1500);
    console.log(await notices(app).innerText(), await app.electron.evaluate(() => process.memoryUsage().rss >> 20));
  }
});
