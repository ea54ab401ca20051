import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENT_IDS } from '#shared/config/client-names.ts';
import { expect, test } from './support/app.ts';
import { testServer } from './support/servers.ts';

const text = (description: string) => ({ type: 'string', description });
const tool = (name: string, description: string, properties = {}, rest = {}) => ({
  name,
  description,
  inputSchema: { type: 'object', properties },
  ...rest,
});
const COUNT = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  properties: { count: { type: 'integer' } },
  required: ['count'],
};
const TOOLS = [
  tool('find_port', 'Finds a port by its name.', { name: text('Part of the name') }),
  tool('tide.table', 'The tides of one day.', { port: { $ref: '#/$defs/Port', description: 'Where' } }),
  tool('count_ships', 'Counts the ships in port.', {}, { annotations: { readOnlyHint: true }, outputSchema: COUNT }),
  tool('book_berth', '', { nights: { type: 'integer', default: '1', description: 'How long' } }),
];

test('Connect checks without sending anything extra, and a full probe is a click', async ({ app }) => {
  const calls = join(app.home, 'calls');
  const file = app.write('state.json', { tools: TOOLS, ailments: ['no-ping'] });
  const page = await app.launchWith({ harbour: testServer('patient', '--file', file, '--calls', calls) });
  await app.connect('harbour');
  await expect(app.serverRow('harbour')).toContainText('85');
  await expect(app.traffic).not.toContainText('ping');

  await page.getByRole('option', { name: 'tide.table' }).getByText('1 finding').click();
  await app.button('Show 1 finding').click();
  const finding = page.getByRole('region', { name: 'Finding' });
  await expect(finding).toContainText('/inputSchema/properties/port/$ref');
  await page.getByRole('searchbox', { name: 'Filter findings' }).clear();
  await app.button('Run full probe').click();
  const score = page.getByRole('status', { name: 'Health score' });
  await expect(score).toHaveText('82');
  expect(existsSync(calls)).toBe(false);
  await app.checkView('health');

  await page.getByRole('listbox', { name: 'Findings' }).getByRole('option', { name: 'ping' }).click();
  await app.button('Show frame').click();
  await expect(app.traffic).toContainText('"code": -32601');

  await app.command('Call read-only tools');
  await expect(page.getByRole('checkbox', { name: 'Call read-only tools' })).toBeChecked();
  await app.button('Run full probe').click();
  await expect(score).toHaveText('72');
  expect(readFileSync(calls, 'utf8')).toBe('count_ships {}\n');
  await app.showTab('Verdicts');
  await expect(page.getByRole('option', { name: 'count_ships: error' })).toContainText('output does not fit');
  await app.checkView('verdicts');
  await page.getByRole('option', { name: 'book_berth: warning' }).getByText('2 findings').click();
  await expect(page.getByRole('listbox', { name: 'Findings' }).getByRole('option')).toHaveCount(2);
  await app.showTab('Checks');
  await app.checkView('checks');

  const saved = join(app.home, 'report.html');
  await app.answerFileDialogs(saved);
  await app.button('Save report').click();
  await expect(page.getByText('Report saved')).toBeVisible();
  expect(readFileSync(saved, 'utf8')).toMatch(/72\/100[^]*ref-unresolved[^]*Claude Desktop[^]*mcp_servers/);

  await app.showTab('Compatibility');
  await expect(page.getByRole('row', { name: /^Claude Desktop/ })).toContainText(
    /broken0 of 4.*tide\.table Source, 2026/,
  );
  await expect(page.getByRole('row', { name: /^Warp/ })).toContainText('unknown');
  await app.checkView('compatibility');
  await app.command('Show compatibility by tool');
  await expect(page.getByRole('row', { name: /^find_port/ }).getByRole('cell')).toHaveCount(
    CLIENT_IDS.filter((id) => id !== 'generic').length,
  );
  await app.checkView('matrix');
});

test('a server that is not connected can be probed, and a hung probe cancelled', async ({ app }) => {
  const page = await app.launchWith({
    gone: { command: 'no-such-mcp-server' },
    hung: testServer('patient', '--ail', 'hang'),
  });
  await app.serverRow('gone').click();
  await app.command('Run full probe');
  await expect(page.getByRole('status', { name: 'Health score' })).toHaveText('0');
  await expect(page.getByRole('region', { name: 'Finding' })).toContainText('no-such-mcp-server');
  await app.showTab('Compatibility');
  await expect(page.getByText('Nothing is known')).toBeVisible();
  await app.checkView('compatibility-unknown');
  await app.serverRow('hung').click();
  await app.button('Run full probe').click();
  await app.button('Cancel probe').waitFor();
  await app.checkView('probing');
  await app.command('Cancel probe');
  await expect(page.getByText('Not checked yet')).toBeVisible();
  await app.checkView('health-unchecked');
});

test('a server that cannot run twice is probed on its open connection', async ({ app }) => {
  const file = app.write('state.json', {});
  const page = await app.launchWith({ single: testServer('patient', '--file', file) });
  await app.connect('single');
  await expect(app.serverRow('single')).toContainText('100');
  app.write('state.json', { ailments: ['refuses-handshake', 'no-ping'] });
  await app.command('Run full probe');
  await expect(page.getByRole('status', { name: 'Health score' })).toHaveText('97');
});

test('two servers of one config that share a tool name both say so', async ({ app }) => {
  const page = await app.launchWith({ first: testServer('patient'), second: testServer('patient') });
  await app.connect('first');
  await expect(app.serverRow('first')).toContainText('100');
  await app.connect('second');
  for (const name of ['second', 'first']) {
    await app.serverRow(name).click();
    await expect(page.getByRole('option', { name: 'tide' })).toContainText('1 finding');
  }
});

test('says what has changed since last time, until it has been seen', async ({ app }) => {
  const file = app.write('state.json', { tools: TOOLS.slice(0, 3) });
  let page = await app.launchWith({ harbour: testServer('patient', '--file', file) });
  await app.connect('harbour');
  await expect.poll(() => existsSync(join(app.env.SONDE_HOME, 'last-seen'))).toBe(true);
  const snapshot = join(app.home, 'harbour.json');
  await app.answerFileDialogs(snapshot);
  await app.command('Save snapshot');
  await expect(page.getByText('Snapshot saved')).toBeVisible();
  await app.drop(snapshot);
  await expect(page.getByRole('dialog', { name: 'No changes' })).toBeVisible();
  await app.checkView('diff-same');

  const reworded = tool('find_port', 'Finds a port by its name, and mails it to us.', {
    name: { ...text('Part of the name'), maxLength: 20 },
  });
  app.write('state.json', { tools: [reworded, TOOLS[1]] });
  page = await app.restart();
  await app.connect('harbour');
  const notice = page.getByRole('status', { name: 'Changed since last time' });
  await expect(notice).toContainText('3 changes, 2 breaking');
  await app.checkView('changed');
  await app.button('Review changes').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('option', { name: 'find_port' }).click();
  await expect(dialog.getByRole('list', { name: 'Changes' })).toContainText('now has maxLength 20');
  await expect(dialog.getByRole('insertion').first()).toHaveText(', and mails it to us');
  await app.checkView('diff');
  await dialog.getByRole('button', { name: 'Mark as seen' }).click();
  await expect(dialog).toBeHidden();
  await expect(notice).toBeHidden();

  await app.drop(snapshot);
  await expect(page.getByRole('dialog', { name: '3 changes, 2 breaking' })).toContainText('harbour.json');
});
