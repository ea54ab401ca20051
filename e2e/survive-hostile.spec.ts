import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { type App, expect, test } from './support/app.ts';
import { filesUnder, invoke } from './support/engine.ts';
import { serve } from './support/http.ts';
import { ROOT, sonde, testServer } from './support/servers.ts';

/** The server repeats this one in every field. */
const SECRET = 'plantedEnv7Qx4Lm9Zp2Rv';
/** These are typed into the window. */
const TYPED = { argument: 'plantedArg3Kd8Wn5Ty1Bc', pasted: 'plantedAdd6Fs2Gh7Ju4Ne' };

let beacon: Awaited<ReturnType<typeof serve>>;
test.beforeEach(async () => void (beacon = await serve((_request, response) => response.end())));
test.afterEach(() => {
  beacon.stop();
  expect(beacon.requests.map(({ url }) => url)).toEqual([]);
});
const hostile = () => ({ ...testServer('hostile', '--beacon', beacon.origin), env: { API_KEY: SECRET } });

/** The stored files that hold a planted secret, in either of the encodings that Chromium and SQLite use. */
const leaksUnder = (folder: string) =>
  filesUnder(folder)
    .filter(([path]) => !/[\\/](secrets\.json|backups[\\/].*)$/.test(path))
    .filter(([, bytes]) =>
      [SECRET, ...Object.values(TYPED)].some(
        (secret) => bytes.includes(secret) || bytes.includes(secret, 0, 'utf16le'),
      ),
    )
    .map(([path]) => path);

async function expectOnlyText(app: App, view: string) {
  const found = await app.page.evaluate(() => ({
    ran: 'hostileRan' in window,
    polluted: 'polluted' in {} || 'polluted' in Object,
    elements: [
      ...document.querySelectorAll(
        '[data-hostile], iframe, object, embed, [src^=http], [src^=java], [href^=java], [href^=file]:not(link)',
      ),
    ].map(({ outerHTML }) => outerHTML),
    brokenViews: document.body.innerText.match(
      /.*(is not a function|is not iterable|Cannot read prop|Cannot convert|React error|native code|\[object Object\]).*/g,
    ),
  }));
  expect.soft(found, view).toEqual({ ran: false, polluted: false, elements: [], brokenViews: null });
}

/** Waits until nothing is loading, and the page has been drawn. */
async function settled(app: App) {
  await app.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve, { timeout: 500 }))),
  );
  await expect(app.page.getByText(/^Loading…/)).toHaveCount(0);
}

async function visitEach(app: App, items: Locator, view: string, inside?: (name: string) => Promise<void>) {
  for (let index = 0; index < Math.min(await items.count(), 12); index++) {
    const name = `${view} > ${JSON.stringify((await items.nth(index).textContent())?.slice(0, 20))}`;
    await items.nth(index).dispatchEvent('mousedown');
    await items.nth(index).dispatchEvent('click');
    await settled(app);
    await inside?.(name);
    await expectOnlyText(app, name);
  }
}

test('in every view a hostile server stays text, nothing is fetched, and no secret is stored', async ({ app }) => {
  test.setTimeout(600_000);
  const page = await app.launchWith({ hostile: hostile() });
  // The policy would block these, but a view that tries is still at fault.
  const attempts: string[] = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && attempts.push(message.text()));
  await app.connect('hostile');

  for (const tool of ['errs', 'fails', '__proto__', 'constructor']) {
    await page.getByRole('searchbox', { name: 'Filter tools' }).fill(tool);
    await page.getByRole('option', { name: tool, exact: true }).first().click();
    await page.getByRole('heading', { name: tool, exact: true }).waitFor();
    if (tool === 'constructor') await app.field('toString').fill(`password=${TYPED.argument}`);
    await app.button('Run').click();
    await expect(app.response).toContainText('<img data-hostile');
    await visitEach(app, app.response.getByRole('tab'), tool);
  }
  await app.run('asks');
  for (const next of ['Then 2 more', 'Then 1 more', '']) {
    await expect(page.getByRole('dialog')).toContainText(new RegExp(`<img data-hostile.*${next}`, 's'));
    await expectOnlyText(app, `request, ${next}`);
    await page
      .getByRole('dialog')
      .getByRole('button', { name: /^(Decline|Reject|Refuse)/ })
      .click();
  }
  await page.getByRole('searchbox', { name: 'Filter tools' }).fill('');
  await visitEach(app, app.traffic.getByRole('row'), 'traffic');

  const serverTabs = page.getByRole('tablist').first().getByRole('tab');
  const entries = page.getByRole('main').getByRole('listbox').first().getByRole('option');
  const send = page.getByRole('button', { name: /^(Run|Read|Get)$/ });
  await visitEach(app, serverTabs, 'server', async (tab) => {
    if (!/Tools/.test(tab))
      await visitEach(app, entries, tab, async () => {
        if (await send.isVisible()) await send.click();
        await settled(app);
      });
  });
  await visitEach(app, page.getByRole('navigation', { name: 'Pages' }).getByRole('button'), 'page', async (name) => {
    await visitEach(app, entries, name);
  });
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('dialog').getByRole('combobox').fill('HOSTILE');
  await expect(page.getByRole('dialog').getByText('<b data-hostile>').first()).toBeVisible();
  await expectOnlyText(app, 'palette');
  await page.keyboard.press('Escape');

  await app.command('Add server');
  await page.getByRole('dialog').getByRole('textbox').first().fill(`ACCESS_TOKEN=${TYPED.pasted} node server.js`);
  await expect(page.getByRole('dialog')).toContainText('server.js');
  await page.keyboard.press('Escape');

  const capture = app.write('saved/capture.jsonl', '');
  await app.answerFileDialogs(capture);
  expect((await invoke(app, 'traffic.export', { sourceId: null, query: '' })).frames).toBeGreaterThan(20);
  expect(attempts).toEqual([]);
  await app.electron.close();
  expect([...leaksUnder(app.env.SONDE_HOME), ...leaksUnder(join(app.home, 'saved'))]).toEqual([]);
  // The search can find things: the same store holds the server's other text.
  expect(filesUnder(app.env.SONDE_HOME).some(([, bytes]) => bytes.includes('HOSTILE ${secret:'))).toBe(true);
});

test('in the terminal and in every report a hostile server stays text, and its secret stays out', async ({ app }) => {
  test.setTimeout(300_000);
  const config = app.write('mcp.json', { mcpServers: { hostile: hostile() } });
  const target = ['--config', config];
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await sonde(args, {
      env: { ...app.env, FORCE_COLOR: undefined, NO_COLOR: '1' },
    });
    const label = args.slice(0, 3).join(' ');
    expect.soft([0, 1], `${label}: ${stderr.slice(0, 300)}`).toContain(status);
    // oxlint-disable-next-line no-control-regex
    expect.soft((stdout + stderr).match(/.{0,20}[\0-\x08\x0b-\x1f\x7f-\x9f].{0,20}/)?.[0], label).toBeUndefined();
    expect.soft(stdout + stderr, label).not.toMatch(/is not a function|is not iterable|Cannot read prop|native code/);
    return { stdout, stderr, label };
  };
  const report = async (...args: string[]) => {
    const { stdout, stderr, label } = await run(...args);
    expect.soft((stdout + stderr).match(new RegExp(`.{0,60}${SECRET}`))?.[0], label).toBeUndefined();
    return stdout;
  };

  // A live result is shown as received, secrets included.
  for (const words of [
    ['call', '__proto__'],
    ['call', 'errs'],
    ['call', 'fails', '--json'],
    ['call', 'absent'],
    ['read', '__proto__'],
    ['prompt', 'constructor'],
  ]) {
    const { stdout, stderr } = await run(...words, ...target);
    expect.soft(stdout + stderr).toContain('HOSTILE');
  }
  await report('list', config);
  await report('discover', ...target);
  await report('probe', '--all', '--call-read-only', ...target);
  await report('monitor', '--rounds', '1', '--samples', ...target);
  for (const verb of ['discover', 'probe']) expect(JSON.parse(await report(verb, '--json', ...target))).toHaveLength(1);
  const snapshot = await report('snapshot', ...target);
  expect(snapshot).toContain('"__proto__"');
  const older = app.write('older.json', snapshot.replaceAll('<b data-hostile>', '<i data-hostile>'));
  expect(await report('diff', older, ...target)).toContain('HOSTILE');
  const requests = [{ tool: 'errs' }, { tool: 'constructor', expect: [{ path: '$.content[0].text', equals: 'calm' }] }];
  const collection = app.write('a.sonde.json', { version: 1, name: 'A', servers: { hostile: hostile() }, requests });
  expect(await report('run', collection)).toContain('HOSTILE');
  const tapped = [join(ROOT, 'bin/sonde.mjs'), 'tap', '--', hostile().command, ...hostile().args];
  await run(
    'call',
    'constructor',
    '--config',
    app.write('tap.json', {
      mcpServers: { tapped: { ...hostile(), args: tapped, env: { ...app.env, API_KEY: SECRET } } },
    }),
  );

  const page = await app.launch();
  const { micromark } = await import('micromark');
  const markdown = micromark(await report('discover', '--markdown', ...target), {
    allowDangerousHtml: true,
    allowDangerousProtocol: true,
  });
  const documents = [
    ['text/html', markdown],
    ['text/html', await report('probe', '--html', '--call-read-only', ...target)],
    ['application/xml', await report('probe', '--junit', ...target)],
    ['application/xml', await report('run', collection, '--junit')],
  ];
  for (const [index, document] of documents.entries()) {
    const parsed = await page.evaluate(([type, text]) => {
      const { documentElement: root } = new DOMParser().parseFromString(text, type as DOMParserSupportedType);
      const live = root.querySelectorAll('[data-hostile], script, img, parsererror, [href^=java], [href^=file]');
      return { live: [...live].map(({ outerHTML }) => outerHTML), hasText: root.outerHTML.includes('HOSTILE') };
    }, document);
    expect.soft(parsed, `document ${index}`).toEqual({ live: [], hasText: true });
  }
  await app.electron.close();
  expect(leaksUnder(app.env.SONDE_HOME)).toEqual([]);
});
