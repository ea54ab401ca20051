// What follows a large result. The time until it first shows is in the window suite.
import { testServer } from '../../e2e/support/servers.ts';
import type { Row, Suite } from '../measure.ts';
import { type PaintTiming, timeToPaint } from '../page-timing.ts';
import { paintedRows } from '../painted-rows.ts';
import { settle, timeClick } from '../subjects/subject.ts';
import { withApp } from '../with-app.ts';

function readLargeResult(megabytes: number, kind: 'text' | 'json'): Promise<Record<string, PaintTiming>> {
  return withApp(async (app) => {
    const page = await app.launchWith({ raw: testServer('raw') });
    await app.connect('raw');
    await app.openTool('big');
    await app.field('megabytes').fill(String(megabytes));
    await app.field('kind').fill(kind);
    const steps: Record<string, PaintTiming> = {};
    const step = async (name: string, timing: Promise<PaintTiming>): Promise<void> => {
      steps[`${megabytes} MB of ${kind === 'json' ? 'JSON' : kind}: ${name}`] = await timing;
      await settle();
    };
    const scrollable = '[aria-label=Response] [aria-busy=false]';
    const run = timeClick(app.button('Run'), { selector: kind === 'json' ? '[aria-label="Block 1"]' : scrollable });
    await step('Run to its content', run);
    // Until the reply is stored, the engine is busy with that.
    await page.evaluate('window.sonde.invoke("calls", "recent")');
    if (kind === 'json') {
      await step(
        'its Structured tab',
        timeClick(page.getByRole('tab', { name: 'Structured' }), { selector: scrollable }),
      );
    }
    const last = kind === 'json' ? `record ${megabytes * 1e4 - 1}` : 'BIG_END';
    await page.locator(scrollable).focus();
    await step(
      'to the end',
      timeToPaint(page, { text: last }, () => page.keyboard.press('End')),
    );
    await page.keyboard.press('Home');
    await app.response.getByRole('searchbox').focus();
    await step(
      'find the last line',
      timeToPaint(page, { selector: 'mark' }, () => page.keyboard.insertText(last)),
    );
    await app.answerFileDialogs(`${app.home}/result`);
    await step('save', timeClick(app.button('Download response'), { text: 'Saved to' }));
    return steps;
  });
}

export const suite: Suite = async () => {
  const rows: Row[] = [];
  for (const megabytes of [10, 50]) {
    for (const kind of ['text', 'json'] as const)
      rows.push(...(await paintedRows(() => readLargeResult(megabytes, kind))));
  }
  return rows;
};
