// Resources, prompts, a server's question and an app in the window, and the two verbs of the command.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { App } from '../../e2e/support/app.ts';
import { commandLine, ROOT, testServer } from '../../e2e/support/servers.ts';
import { repeat, type Row, timed } from '../measure.ts';
import { type Outcome, timeToPaint } from '../page-timing.ts';
import { withApp } from '../with-app.ts';

const ROUNDS = 5;
const MANY = 10_000;
const RESPONSE = '[aria-label="Response"]';

async function commandRows(app: App): Promise<Row[]> {
  const server = testServer('harbour');
  const node = (args: string[]): Promise<number> =>
    timed(() => execFileSync(process.execPath, args, { env: { ...process.env, ...app.env }, stdio: 'ignore' }));
  const row = async (...words: string[]): Promise<Row> => ({
    work: `sonde ${words[0]}`,
    samples: await repeat(ROUNDS, () => node([join(ROOT, 'bin/sonde.mjs'), ...words, '--server', commandLine(server)])),
    floor: await repeat(ROUNDS, () => node(server.args)),
    note: "the floor is the server's own start",
  });
  return [await row('read', 'harbour://tide'), await row('prompt', 'passage', '--arg', 'port=Oslo')];
}

async function windowRows(app: App): Promise<Row[]> {
  const page = await app.launchWith({
    harbour: testServer('harbour'),
    many: testServer('harbour', '--many', String(MANY)),
  });
  const paint = async (outcome: Outcome, act: () => Promise<unknown>): Promise<number> =>
    (await timeToPaint(page, outcome, act)).ms;
  const option = (name: string): Promise<void> => page.getByRole('option', { name, exact: true }).click();
  const run = (): Promise<void> => app.button('Run').click();

  await app.connect('harbour');
  await app.openTool('book');
  const question = await repeat(ROUNDS, async () => {
    const ms = await paint({ selector: '[role="dialog"]', text: 'vessel' }, run);
    await app.button('Decline').click();
    await app.response.getByText('decline').waitFor();
    return ms;
  });
  await app.run('chart');
  const apps = await repeat(ROUNDS, async () => {
    const ms = await paint({ selector: 'iframe' }, () => app.button('Open app').click());
    await app.button('Close app').click();
    return ms;
  });
  await app.showTab('Prompts');
  await option('passage');
  const prompt = await repeat(ROUNDS, async (round) => {
    await page.getByRole('combobox', { name: /^port/ }).fill(`port ${round}`);
    return paint({ selector: RESPONSE, text: `to port ${round}` }, run);
  });

  await app.connect('many');
  await page.getByRole('tab', { name: `Resources ${(2 * MANY).toLocaleString('en-US')}` }).waitFor();
  const list = await repeat(ROUNDS, async () => {
    await app.showTab('Overview');
    return paint({ selector: '[role="option"]', text: 'ports/berth-0' }, () => app.showTab('Resources'));
  });
  const read = await repeat(ROUNDS, (round) =>
    paint({ selector: RESPONSE, text: `Port of berth-${round}` }, () => option(`harbour://ports/berth-${round}`)),
  );
  return [
    { work: "Run to a server's question on screen", samples: question },
    { work: 'Open app to its frame on screen', samples: apps },
    { work: "Run to a prompt's messages", samples: prompt },
    { work: 'Show 20,000 resources and templates', samples: list },
    { work: 'Choose a resource to its content', samples: read },
  ];
}

export function suite(): Promise<Row[]> {
  return withApp(async (app) => [...(await commandRows(app)), ...(await windowRows(app))]);
}
