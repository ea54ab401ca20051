import { testServer } from '../../e2e/support/servers.ts';
import type { Suite } from '../measure.ts';
import { timeToPaint } from '../page-timing.ts';
import { paintedRows } from '../painted-rows.ts';
import { settle, timeClick } from '../subjects/subject.ts';
import { withApp } from '../with-app.ts';

const KINDS = [{ type: 'string' }, { type: ['integer', 'null'] }, { enum: ['ebb', 'flood'] }, { type: 'boolean' }];
const fields = Array.from({ length: 500 }, (_, at) => [
  `field${at}`,
  { ...KINDS[at % 4], description: `Reading ${at}` },
]);
const ports = Array.from({ length: 10_000 }, (_, at) => `port-${at}`);
const TOOLS = Object.entries({ small: {}, wide: Object.fromEntries(fields), ports: { port: { enum: ports } } }).map(
  ([name, properties]) => ({ name, inputSchema: { type: 'object', properties } }),
);

export const suite: Suite = () =>
  paintedRows(() =>
    withApp(async (app) => {
      const page = await app.launchWith({ forms: testServer('raw', '--tools-file', app.write('tools.json', TOOLS)) });
      await app.connect('forms');
      const open = async (name: string, text: string): ReturnType<typeof timeClick> => {
        await settle();
        return timeClick(page.getByRole('option', { name, exact: true }), { text });
      };
      const first = await open('wide', 'field0');
      await open('small', 'no arguments');
      const all = await open('wide', 'field499');
      await page.locator('textarea').first().focus();
      await settle();
      const key = await timeToPaint(page, {}, () => page.keyboard.press('a'));
      const enumForm = await open('ports', 'not sent');
      const list = await timeClick(page.getByLabel(/^port /), { text: 'port-1' });
      await page.keyboard.type('999');
      await settle();
      const filter = await timeToPaint(page, {}, () => page.keyboard.press('9'));
      await page.keyboard.press('Enter');
      const json = await timeClick(page.getByRole('tab', { name: 'JSON' }), { selector: '.view-line', text: 'port' });
      return {
        'A form of 500 fields, the first screen': first,
        'A form of 500 fields, all of it': all,
        'A keystroke in that form': key,
        'A form with an enum of 10,000 values': enumForm,
        'Opening that enum': list,
        'A keystroke in its filter': filter,
        'JSON mode, with the first load of Monaco': json,
      };
    }),
  );
