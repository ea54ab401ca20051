import { expect, test } from './support/app.ts';
import { argument, dialogOf, expectInTraffic } from './support/protocol.ts';
import { testServer } from './support/servers.ts';

test.use({ actionTimeout: 20_000 });

const answer = (text: string, id = '$ID') =>
  `{"jsonrpc":"2.0","id":${id},"result":{"content":[{"type":"text","text":"${text}"}]}}`;

/** What the server writes, the finding that names it, and what the call still shows. */
const FAULTS = [
  [`${answer('first')}\n${answer('again')}`, 'answered-twice', 'first'],
  [`${answer('stray', '4040')}\n${answer('mine')}`, 'unknown-id', 'mine'],
  [`{"jsonrpc":"2.0","method":"notifications/x"}${answer('glued')}`, 'joined-frames', 'glued'],
  [answer('halves').replace('"content"', '\n"content"'), 'invalid-json', 'not valid JSON'],
  [answer('café'), 'invalid-utf8', 'not valid UTF-8'],
];

test('a stdio server that misbehaves is named, and loses nothing', async ({ app }) => {
  test.slow();
  const page = await app.launchWith({ raw: testServer('raw', '--fault', 'endless-pages') });
  await app.connect('raw');
  await expect(page.getByRole('alert').filter({ hasText: 'tools/list never ends' })).toBeVisible();
  await app.run('echo', { message: 'before' });
  await expect(app.response).toContainText('ECHO:before');

  for (const [line, finding, shown] of FAULTS) {
    await app.run('reply', { line, encoding: 'latin1' });
    await expect(app.response).toContainText(shown);
    await expectInTraffic(app, 'is:error', finding);
  }

  await app.run('hang');
  await expect(app.response).toContainText(/Running for \d.*1 of 4/s);
  await app.response.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.response).toContainText('Cancelled');
  await expectInTraffic(app, 'is:sent', 'notifications/cancelled');

  // A request that the server withdraws takes its dialog with it.
  const asking =
    '{"jsonrpc":"2.0","id":"q","method":"elicitation/create","params":{"mode":"url","url":"javascript:1"}}';
  await app.run('reply', { line: `${asking}\n${answer('asked')}` });
  await expect(dialogOf(app)).toContainText('not an http or https address');
  await expect(app.button('Open in browser')).toBeDisabled();
  await page.keyboard.press('Escape');
  await expect(app.button('Answer 1 waiting request')).toBeVisible();
  const withdrawal = '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"q"}}';
  await app.run('reply', { line: `${withdrawal}\n${answer('withdrawn')}` });
  await expect(app.button('Answer 1 waiting request')).toHaveCount(0);

  await app.run('crash');
  await expect(app.response).toContainText('the ledger is on fire');
  await expectInTraffic(app, 'ECHO:before', 'tools/call');
});

test('the console sends any bytes, notifications, and requests that can be cancelled', async ({ app }) => {
  const page = await app.launchWith({ raw: testServer('raw') });
  await app.connect('raw');
  await app.showTab('Console');
  await argument(app, 'Method').fill('notifications/harbour');
  await app.button('Run').click();
  await expect(app.response).toContainText('Nothing has come back');
  await expectInTraffic(app, 'is:sent', 'notifications/harbour');

  await argument(app, 'Method').fill('ping');
  await app.button('Run').click();
  await expect(app.response.getByText('OK', { exact: true })).toBeVisible();

  await app.showTab('Bytes');
  const bytes = app.field('Bytes to send');
  await bytes.fill(String.raw`{"id":"mine",  "method":"tools/call","params":{"name":"mirror","n":1.0,"s":"\x41"}}`);
  await page.getByRole('checkbox', { name: 'as one byte' }).check();
  await app.button('Run').click();
  await expect(app.response).toContainText(String.raw`\"n\":1.0,\"s\":\"A\"`);
  await app.checkView('console-bytes');

  // The server parses with no guard, so this ends it.
  await bytes.fill(String.raw`not json \xff`);
  await app.button('Run').click();
  await expect(app.response).toContainText('SyntaxError');
  await expectInTraffic(app, 'is:sent', 'invalid-utf8');

  await app.button('Connect').click();
  await app.showTab('Tools');
  await app.run('hang');
  await app.traffic.getByRole('searchbox').fill('is:sent hang');
  await app.traffic.getByRole('row').filter({ hasText: 'tools/call hang' }).click();
  await app.button('Edit and send again').click();
  await expect(argument(app, 'Method')).toHaveValue('tools/call');
  await app.button('Run').click();
  await app.response.getByRole('button', { name: 'Cancel' }).click();
  await expect(app.response).toContainText('Cancelled');
  await expectInTraffic(app, 'is:sent console-', 'notifications/cancelled');
});
