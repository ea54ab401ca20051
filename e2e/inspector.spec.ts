import { readFileSync } from 'node:fs';
import type { Locator } from '@playwright/test';
import { expect, test } from './support/app.ts';
import { commandLine, npmServer, testServer } from './support/servers.ts';

test('a dropped config leads to calls on three real servers, with their frames in Traffic', async ({ app }) => {
  const page = await app.launch();
  await app.checkView('welcome');
  for (const [title, empty] of [
    ['Collections', 'No collections yet'],
    ['History', 'No calls yet'],
    ['Recordings', 'No recordings yet'],
    ['Monitor', 'No servers to monitor'],
  ]) {
    await app.button(title).click();
    await app.page.getByText(empty).waitFor();
    await app.checkView(`${title.toLowerCase()}-empty`);
  }
  await app.button('Servers').click();
  const note = app.write('files/note.txt', 'high water at noon');
  const mcpServers = {
    everything: npmServer('everything'),
    filesystem: npmServer('filesystem', `${app.home}/files`),
    memory: { ...npmServer('memory'), env: { MEMORY_FILE_PATH: `${app.home}/memory.jsonl` } },
  };
  const config = app.write('.cursor/mcp.json', { mcpServers });
  await app.drag([config], ['dragEnter', 'dragOver']);
  await page.getByText('Drop to open').waitFor();
  await app.checkView('drop');
  await app.drop(config);
  await expect(page.getByText(mcpServers.everything.args[0])).toBeVisible();
  await expect(app.traffic).toContainText('0 frames');

  await app.connect('everything');
  await app.run('get-sum', { a: '2', b: '40' });
  await expect(app.response).toContainText('42');
  await app.connect('filesystem');
  await app.run('read_text_file', { path: note });
  await expect(app.response).toContainText('high water at noon');
  await app.connect('memory');
  await app.run('search_nodes', { query: 'lighthouse' });
  await expect(app.response).toContainText('entities');
  await expect(page.getByText('3 of 3 connected')).toBeVisible();

  await app.traffic.getByRole('combobox').selectOption('All servers');
  await app.traffic.getByRole('searchbox').fill('method:tools/call is:sent');
  await expect(app.traffic.getByRole('row')).toHaveText([
    /everything.*get-sum.*ok/,
    /filesystem.*read_text_file/,
    /memory.*search_nodes/,
  ]);
  await app.traffic.getByRole('searchbox').fill('"high water"');
  await expect(app.traffic.getByRole('row')).toHaveCount(1);
  await app.traffic.getByRole('row').click();
  await expect(app.traffic.getByRole('group', { name: 'Frame', exact: true })).toContainText(/high.water/);
  await app.checkView('frame');
  await app.command('Enlarge the traffic');
  await expect(app.response).toBeHidden();
  await app.checkView('traffic-full');
  await app.button('Its request').click();
  await app.button('Copy frame').click();
  await expect.poll(() => app.clipboard()).toContain('"name":"read_text_file"');
  await app.serverRow('filesystem').click();
  await expect(app.response).toBeVisible();
  await app.traffic.getByRole('combobox').selectOption({ index: 0 });
  await expect(page.getByRole('group', { name: 'Frame', exact: true })).toBeVisible();
  await app.serverRow('memory').click();
  await expect(page.getByRole('group', { name: 'Frame', exact: true })).toBeHidden();

  await app.showTab('Overview');
  await expect(page.getByRole('tabpanel')).toContainText('memory-server');
  await app.checkView('overview');
});

test('the sample server runs with one click and no Node', async ({ app }) => {
  const page = await app.launch({ env: { PATH: '/nowhere' } });
  await app.button('Try the sample server').click();
  await app.run('find_books', { query: 'maps' });
  await expect(app.response).toContainText('Maps of the North');
  await app.checkView('call');
  await app.command("Show the tool's schema");
  await app.button('More actions').click();
  await app.checkView('schema-and-menu');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+k');
  await app.checkView('palette');
  await page.getByRole('dialog').getByRole('combobox').fill('zzzz');
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(0);
  await app.checkView('palette-empty');
  await page.keyboard.press('Escape');
  await app.command('App settings');
  await page.getByRole('dialog', { name: 'Settings' }).waitFor();
  await app.checkView('app-settings');
});

test('the main job is done by keyboard alone, and the focus shows at each step', async ({ app }) => {
  const page = await app.launch();
  const { keyboard } = page;
  async function expectFocus(control: Locator) {
    await expect(control).toBeFocused();
    await expect(control).toHaveCSS('outline-style', 'solid');
  }
  async function tabTo(control: Locator) {
    for (let presses = 0; presses < 12 && !(await control.evaluate((each) => each.matches(':focus'))); presses++)
      await keyboard.press('Tab');
    await expectFocus(control);
  }

  await keyboard.press('ControlOrMeta+n');
  await expectFocus(app.field('Config'));
  await keyboard.insertText(commandLine(testServer('raw')));
  await expect(app.button('Add')).toBeEnabled();
  await keyboard.press('Enter');
  await expect(app.button('Connect')).toBeVisible();
  await keyboard.press('ControlOrMeta+r');
  await page.getByRole('option', { name: 'mirror' }).waitFor();
  await keyboard.press('ControlOrMeta+p');
  await expectFocus(page.getByRole('searchbox', { name: 'Filter tools' }));
  await keyboard.type('mirr\n');
  await app.field('text').waitFor();
  await keyboard.press('ControlOrMeta+e');
  await expectFocus(app.field('text'));
  await keyboard.type('ebb');
  await tabTo(app.field('number'));
  await keyboard.type('1.50');
  await keyboard.press('ControlOrMeta+k');
  await keyboard.type('Run\n');
  await expect(app.response).toContainText(/"text": "ebb".*"number": 1\.50/s);
  await expectFocus(app.field('number'));
  await keyboard.press('ControlOrMeta+b');
  await expectFocus(app.response.getByRole('group', { name: 'Block 1' }));

  await keyboard.press('ControlOrMeta+j');
  await expect(app.traffic.getByRole('grid')).toBeHidden();
  await keyboard.press('ControlOrMeta+l');
  await keyboard.type('ebb');
  await expect(app.traffic.getByRole('row')).toHaveCount(2);
  await keyboard.press('ArrowDown');
  await expectFocus(app.traffic.getByRole('grid'));
  await keyboard.press('Home');
  await expect(app.traffic.getByRole('group', { name: 'Frame', exact: true })).toContainText(
    /request tools\/call.*"ebb"/s,
  );

  await keyboard.press('ControlOrMeta+k');
  await keyboard.type('copy its config\n');
  await expect(app.button('Copy')).toBeEnabled();
  await tabTo(app.button('Copy'));
  await keyboard.press('Enter');
  await expect.poll(() => app.clipboard()).toContain('raw.mjs');
  await keyboard.press('Escape');
  await expectFocus(app.traffic.getByRole('grid'));
});

test('servers, inputs, history and traffic are there after a restart, and nothing starts by itself', async ({
  app,
}) => {
  await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.run('echo', { message: 'before' });
  await expect(app.response).toContainText('ECHO:before');
  await app.field('message').fill('typed, never sent');
  const page = await app.restart();
  await expect(app.traffic).toContainText('tools/call echo');
  await expect(app.serverRow('raw')).toHaveAttribute('aria-description', 'idle');
  await expect(page.getByText('Connect to see its form.')).toBeVisible();
  await app.connect('raw');
  await expect(app.field('message')).toHaveValue('typed, never sent');
  await page.getByRole('group', { name: 'Recent calls' }).getByRole('button').click();
  await expect(app.response).toContainText('ECHO:before');
  await expect(app.field('message')).toHaveValue('before');
});

test('duplicating a tab that was only looked at keeps both', async ({ app }) => {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.openTool('echo');
  await app.button('Duplicate this tab').click();
  await expect(page.getByRole('button', { name: 'Tab: echo', exact: true })).toHaveCount(2);
});

test('calls run side by side in tabs, show progress, take _meta and can be cancelled', async ({ app }) => {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.run('hang');
  await expect(app.response).toContainText('1 of 4 · Sounding');
  await app.openTool('mirror');
  await app.field('number').fill('1.50');
  await app.showTab('_meta');
  await app.field('_meta').fill('{"trace": 9007199254740993}');
  await app.checkView('meta');
  await app.button('Run').click();
  await expect(app.response).toContainText(/1\.50.*9007199254740993/s);
  await page.keyboard.press('ControlOrMeta+]');
  await expect(app.response).toContainText('Sounding');
  await app.checkView('running');
  await app.button('Cancel').click();
  await expect(app.response).toContainText(/cancelled/i);
  await expect(app.traffic).toContainText('notifications/cancelled');
});

test('a long, paged list is whole, marks its bad tools and follows changes', async ({ app }) => {
  const page = await app.launchWith({
    raw: testServer('raw', '--tools', '5000', '--page-size', '500', '--fault', 'bad-tool'),
    modern: testServer('modern'),
  });
  await app.serverRow('modern').waitFor();
  await app.command('Connect all of');
  await expect(page.getByRole('dialog')).toContainText(/raw\.mjs.*modern\.mjs/s);
  await app.checkView('connect-all');
  await app.button('Connect all').click();
  await expect(page.getByRole('tab', { name: 'Tools 5,013' })).toBeVisible();
  await expect(page.getByRole('option', { name: 'broken' })).toContainText('malformed');
  expect(await page.getByRole('listbox').getByRole('option').count()).toBeLessThan(40);
  await app.run('tool_04999', { query: 'last' });
  await expect(app.response).toContainText('tool_04999');
  await app.run('grow');
  await expect(page.getByRole('option', { name: 'grown' })).toBeVisible();
  await app.serverRow('modern').click();
  await app.run('grow');
  await expect(page.getByRole('option', { name: 'grown' })).toBeVisible();
  await app.command('Disconnect all servers');
  await expect(page.getByText('0 of 2 connected')).toBeVisible();
});

test('a flood is kept whole, can be paused, scrolled, exported and cleared', async ({ app }) => {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.button('Filter').click();
  await app.checkView('traffic-filters');
  await page.getByRole('menuitemcheckbox', { name: 'Logs only' }).click();
  await app.button('Pause').click();
  await app.run('flood', { count: '100000' });
  await expect(app.response).toContainText('FLOOD_DONE');
  await expect(app.traffic.getByText('0 frames', { exact: true })).toBeVisible();
  await app.button('Pause').click();
  await expect(app.traffic).toContainText('100,000 frames');
  await expect(app.traffic.getByRole('row').last()).toContainText('flood message 99999');
  await app.traffic.getByRole('grid').press('Home');
  await expect(app.traffic.getByRole('row').first()).toContainText('flood message 0');
  await app.traffic.getByRole('grid').hover();
  await page.mouse.wheel(0, 240);
  await expect(app.traffic.getByRole('row').first()).toContainText('flood message 10');

  const capture = `${app.home}/traffic.jsonl`;
  await app.answerFileDialogs(capture);
  await app.button('Export').click();
  await expect(page.getByText('Saved 100,000 frames')).toBeVisible();
  expect(readFileSync(capture, 'utf8').match(/flood message \d+/g)).toHaveLength(100_000);
  await app.button('Clear').click();
  await app.checkView('confirm');
  await page.getByRole('dialog').getByRole('button', { name: 'Clear' }).click();
  await expect(app.traffic.getByText('0 frames', { exact: true })).toBeVisible();
});
