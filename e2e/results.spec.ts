import { readFileSync } from 'node:fs';
import { type App, expect, test } from './support/app.ts';
import { serve } from './support/http.ts';
import { npmServer, testServer } from './support/servers.ts';

const inputSchema = { type: 'object', properties: { line: { type: 'string' } } };

/** Has the raw server answer with exactly these members. */
const reply = (app: App, members: string) => app.run('reply', { line: `{"jsonrpc":"2.0","id":$ID,${members}}` });
const blocks = (...content: unknown[]) => `"result":${JSON.stringify({ content })}`;

async function download(app: App, button: string) {
  const path = `${app.home}/${button}`;
  await app.answerFileDialogs(path);
  await app.button(button).click();
  await expect(app.page.getByText(`Saved to ${path}`)).toBeVisible();
  return readFileSync(path);
}

function silentWav() {
  const header = 'UklGRiQQAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAQAAA=';
  return Buffer.concat([Buffer.from(header, 'base64'), Buffer.alloc(4096, 128)]).toString('base64');
}

test('images, links, embedded resources and structured content from a real server', async ({ app }) => {
  await app.launchWith({ everything: npmServer('everything') });
  await app.connect('everything');
  await app.run('get-tiny-image');
  await expect(app.response.getByRole('img', { name: 'Returned image' })).toHaveJSProperty('naturalWidth', 20);
  expect((await download(app, 'Download block 2')).toString('latin1', 1, 4)).toBe('PNG');
  await app.checkView('result-image');
  await app.run('get-resource-links');
  await expect(app.response).toContainText('demo://resource/dynamic');
  await app.run('get-resource-reference');
  await expect(app.response).toContainText('This is a plaintext resource');

  await app.openTool('get-structured-content');
  await app.page.getByLabel(/^location /).selectOption({ label: 'Chicago' });
  await app.button('Run').click();
  await expect(app.response).toContainText('matches outputSchema');
  await app.showTab('Structured');
  await expect(app.response).toContainText('"humidity"');
  await app.checkView('result-structured');
});

test('exact values, a schema mismatch beside the result, audio, and the two kinds of error', async ({ app }) => {
  const outputSchema = { type: 'object', properties: { depth: { type: 'string' } } };
  const tools = app.write('tools.json', [{ name: 'reply', inputSchema, outputSchema }]);
  await app.launchWith({ raw: testServer('raw', '--tools-file', tools) });
  await app.connect('raw');
  await reply(app, '"result":{"content":[],"structuredContent":{"id":9007199254740993,"depth":1.0}}');
  await expect(app.response.getByRole('alert')).toContainText('/depth must be string');
  await expect(app.response).toContainText('"id": 9007199254740993');
  await app.button('Copy response').click();
  await expect.poll(() => app.clipboard()).toBe('{\n  "id": 9007199254740993,\n  "depth": 1.0\n}');
  await app.checkView('result-mismatch');

  await reply(
    app,
    blocks({ type: 'audio', mimeType: 'audio/wav', data: silentWav() }, { type: 'image', data: '!' }, 7),
  );
  await expect(app.response.locator('audio')).toHaveJSProperty('duration', 0.512);
  await expect(app.response).toContainText('cannot be decoded');
  await expect(app.response.getByRole('group', { name: 'Block 3' })).toHaveText('7');
  await expect(app.response).toContainText('structuredContent is missing');
  await app.checkView('result-audio');

  await reply(app, blocks());
  await expect(app.response).toContainText('a model would read nothing');
  await reply(app, '"result":{"isError":true,"content":[{"type":"text","text":"The ledger is locked."}]}');
  await expect(app.response).toContainText(/Tool error.*The ledger is locked/);
  await reply(app, '"error":{"code":-32602,"message":"No such ledger"}');
  await expect(app.response).toContainText(/Protocol error.*"code": -32602/s);
  await app.checkView('result-error');
});

test('hostile content stays text, and nothing is fetched', async ({ app }) => {
  let requests = 0;
  const trap = await serve((_, response) => response.end(String(++requests)));
  const url = `${trap.origin}/`;
  const html = `<img src="${url}" onerror="document.title='run'">`;
  const text = `# Title\n\n${html}\n\n![pixel](${url}) [a](javascript:alert(1)) [b](file:///x) **bold**`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="${url}"/></svg>`;
  await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await reply(
    app,
    blocks(
      { type: 'resource', resource: { uri: html, mimeType: 'text/markdown', text } },
      { type: 'resource', resource: { uri: 'page', mimeType: 'text/html', text: html } },
      { type: 'resource_link', uri: 'javascript:alert(1)', name: html },
      { type: 'image', mimeType: 'image/svg+xml', data: btoa(svg) },
    ),
  );
  await expect(app.response.locator('strong')).toHaveText('bold');
  await expect(app.response.locator('.markdown')).toContainText(html);
  await expect(app.response.locator('img')).toHaveJSProperty('naturalWidth', 9);
  expect(await app.response.locator('a').evaluateAll((links) => links.map((a) => a.getAttribute('href')))).toEqual([
    url,
  ]);
  await app.checkView('result-hostile');
  trap.stop();
  expect([requests, await app.page.title()]).toEqual([0, 'Sonde']);
});

test('a 50 MB result is shown, searched and saved whole, also in Traffic', async ({ app }) => {
  test.slow();
  await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.run('big', { megabytes: '50' });
  await expect(app.response).toContainText('BIG_DONE', { timeout: 60_000 });
  await app.response.getByRole('group', { name: 'Block 1' }).and(app.page.locator('[aria-busy=false]')).press('End');
  await expect(app.response).toContainText('BIG_END');
  await app.response.getByRole('searchbox').fill('big_');
  await expect(app.response).toContainText('1 of 2');
  await app.button('Next match').click();
  await expect(app.response).toContainText(/2 of 2.*BIG_END/s);
  await app.checkView('result-large');
  const whole = `BIG_DONE\n${`${'sounding '.repeat(11)}\n`.repeat(500_000)}BIG_END`;
  expect((await download(app, 'Download response')).equals(Buffer.from(whole))).toBe(true);

  await app.traffic.getByRole('row').last().click();
  await app.traffic.getByRole('searchbox', { name: 'Find in frame' }).fill('BIG_END');
  await expect(app.traffic.locator('mark').first()).toBeVisible({ timeout: 30_000 });

  await app.run('big', { megabytes: '10', kind: 'json' });
  await app.showTab('Structured');
  await app.response.getByRole('searchbox').fill('record 99999');
  await expect(app.response).toContainText('"id": 99999', { timeout: 30_000 });
});
