// One data folder goes through all of it, and is then searched for the secrets that were planted on the way.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { micromark } from 'micromark';
import { type App, expect, test } from './support/app.ts';
import { tableUnder } from './support/docs.ts';
import { invoke, serverIds } from './support/engine.ts';
import { HTTP_TOOLS, REFUSING, startHostileSite } from './support/hostile-site.ts';
import { serve } from './support/http.ts';
import { expectInertDocument, expectOnlyText, settled, visitEach } from './support/only-text.ts';
import { catchOpenedUrls, press, trafficRows } from './support/protocol.ts';
import { filesUnder, ROOT, sonde, testServer } from './support/servers.ts';

/** In the configs. The servers repeat it in every field. */
const SECRET = 'plantedEnv7Qx4Lm9Zp2Rv';
const TYPED = { argument: 'plantedArg3Kd8Wn5Ty1Bc', pasted: 'plantedAdd6Fs2Gh7Ju4Ne', variable: 'plantedVar2Xc7Pl4' };
/** Those, and the ones that only the servers know. */
const PLANTED = /planted[A-Z][a-z]+\d/;

let beacon: Awaited<ReturnType<typeof serve>>;
let site: Awaited<ReturnType<typeof startHostileSite>>;
let connections = 0;
test.beforeEach(async () => {
  beacon = await serve((_request, response) => response.end());
  connections = 0;
  beacon.server.on('connection', () => connections++);
  site = await startHostileSite(beacon.origin, SECRET, 'plantedCookie8Mn1Zk5');
});
test.afterEach(() => [beacon, site].forEach((server) => server.stop()));

const hostile = () => ({ ...testServer('hostile', '--beacon', beacon.origin), env: { API_KEY: SECRET } });
const remote = (path: string) => ({ url: `${site.origin}/${path}`, headers: { 'X-Api-Key': SECRET } });
const refusing = () => Object.fromEntries(REFUSING.map((path) => [path, remote(path)]));
const entriesOf = ({ page }: App) => page.getByRole('main').getByRole('listbox').first().getByRole('option');

function writeCollection(app: App) {
  const [evil, short] = [site.evil, site.short].map((text) => text.replaceAll(SECRET, ''));
  const requests = [
    { name: evil, server: short, tool: 'errs' },
    { name: '__proto__', server: short, tool: 'constructor', expect: [{ path: '$.content[0].text', equals: evil }] },
    ...HTTP_TOOLS.map((tool) => ({ server: 'constructor', tool })),
  ];
  const servers = { [short]: hostile(), constructor: remote('mcp') };
  return app.write('a.sonde.json', {
    version: 1,
    name: evil,
    servers,
    environments: { [short]: { a: evil } },
    requests,
  });
}

async function sweepStdio(app: App) {
  const { page } = app;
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
  const send = page.getByRole('button', { name: /^(Run|Read|Get)$/ });
  await visitEach(app, serverTabs, 'server', async (tab) => {
    if (/Resources|Prompts|Health/.test(tab))
      await visitEach(app, entriesOf(app), tab, async () => {
        if (await send.isVisible()) await send.click();
        await settled(app);
      });
  });
}

async function sweepHttp(app: App) {
  for (const name of REFUSING) {
    await app.serverRow(name).click();
    await app.button('Connect').click();
    await expect(app.serverRow(name)).toHaveAttribute('aria-description', 'failed');
    await expectOnlyText(app, name);
    if (!name.startsWith('un')) continue;
    await app.showTab('Sign-in');
    await expect(app.page.getByRole('listitem', { name: /: failed$/ })).toBeVisible();
    await visitEach(app, app.page.getByRole('main').locator('summary, li [aria-expanded]'), `${name} sign-in`);
    await expect(app.page.getByRole('main')).toContainText('<img data-hostile');
  }
  await app.connect('remote');
  await app.showTab('Tools');
  for (const tool of HTTP_TOOLS.toReversed()) {
    await app.run(tool);
    await expect(app.response).toContainText('HOSTILE');
    await expectOnlyText(app, tool);
  }
  await visitEach(app, app.response.getByRole('tab'), 'streams');
  let headersSeen = 0;
  await visitEach(app, await trafficRows(app, 'HOSTILE'), 'HTTP traffic', async (name) => {
    await expect(app.traffic.getByRole('group', { name: 'Frame' })).toContainText('·');
    if (!(await app.button('Headers').isVisible())) return;
    await app.button('Headers').click();
    await expect(app.page.getByRole('dialog')).toContainText('content-type');
    await expectOnlyText(app, `${name} > headers`);
    await press(app, 'Close');
    headersSeen++;
  });
  expect(headersSeen).toBeGreaterThan(0);
  await app.command('Show what its site advertises');
  await expect(app.page.getByRole('dialog')).toContainText('<img data-hostile');
  await expectOnlyText(app, 'site');
  await app.page.keyboard.press('Escape');
}

async function sweepApp(app: App) {
  await app.button('Open app').click();
  await expect(app.page.getByRole('dialog')).toContainText('<img data-hostile');
  await expectOnlyText(app, "the app's link");
  await app.page
    .getByRole('dialog')
    .getByRole('button', { name: /^(Decline|Reject|Refuse)/ })
    .click();
  await app.page.frameLocator('iframe').getByRole('button', { name: 'Leave' }).click();
  await visitEach(app, await trafficRows(app, 'is:app'), "the app's traffic");
  await app.button('Close app').click();
}

async function sweepPages(app: App) {
  const { page } = app;
  await app.command('Search the Registry');
  await page.getByRole('searchbox', { name: 'Search the Registry' }).fill('hostile');
  await page.keyboard.press('Enter');
  await expect(entriesOf(app)).toHaveCount(3);
  await visitEach(app, entriesOf(app), 'Registry');

  await app.drop(writeCollection(app));
  await app.button('Run all').click();
  await expect(page.getByRole('dialog')).toContainText('<b data-hostile');
  await expectOnlyText(app, 'consent');
  await press(app, 'Start and run');
  await expect(page.getByRole('status', { name: 'Result of the run' })).toHaveText('1 passed, 4 failed');
  await visitEach(app, page.getByRole('listbox', { name: 'Requests' }).getByRole('option'), 'collection');

  await visitEach(app, page.getByRole('navigation', { name: 'Pages' }).getByRole('button'), 'page', async (name) => {
    await visitEach(app, entriesOf(app), name);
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
}

/** Has the window write each kind of file that it keeps or saves. */
async function storeEverything(app: App) {
  const { hostile: serverId, remote: remoteId } = await serverIds(app);
  await invoke(app, 'app.changeSettings', { secretsWithoutKeychain: 'file' });
  await invoke(app, 'servers.duplicate', remoteId);
  const variables = [{ name: 'token', valueText: `"${TYPED.variable}"`, secret: true }];
  await invoke(app, 'environments.save', { active: 'local', environments: [{ name: 'local', variables }] });
  const path = await invoke(app, 'collections.create', 'Saved');
  const request = { name: 'a', server: 'hostile', kind: 'tool', target: 'errs', expect: [], capture: [] };
  await invoke(app, 'collections.add', { path, serverId, request: { ...request, argumentsText: `{"a":"${SECRET}"}` } });
  await invoke(app, 'monitor.start', { serverId: remoteId, everyMs: 60_000 });
  await expect.poll(async () => (await invoke(app, 'monitor.all'))[remoteId].last).toBeDefined();
  app.write('.cursor/mcp.json', { mcpServers: { theirs: hostile() } });
  const install = { servers: [remoteId], client: 'cursor', placeholders: false };
  await invoke(app, 'configs.apply', (await invoke(app, 'configs.planInstall', install)).planId);
  for (const [channel, input] of [
    ['traffic.export', { sourceId: null, query: '' }],
    ['doctor.saveReport', serverId],
    ['doctor.saveSnapshot', serverId],
    ['discovery.saveReference', serverId],
  ] as const) {
    const file = app.write(`saved/${channel}`, '');
    await app.answerFileDialogs(file);
    await invoke(app, channel, input);
    expect(readFileSync(file, 'utf8'), channel).toContain('HOSTILE');
  }
}

async function sweepTerminal(app: App) {
  const mcpServers = { hostile: hostile(), remote: remote('mcp'), ...refusing() };
  const all = ['--config', app.write('all.json', { mcpServers })];
  const [target, http] = ['hostile', 'remote'].map((name) => [...all, '--name', name]);
  const env = { ...app.env, SONDE_REGISTRY_URL: site.registryUrl, FORCE_COLOR: undefined, NO_COLOR: '1' };
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await sonde(args, { env });
    const label = args.slice(0, 3).join(' ');
    expect.soft([0, 1], `${label}: ${stderr.slice(0, 300)}`).toContain(status);
    // oxlint-disable-next-line no-control-regex
    expect.soft((stdout + stderr).match(/.{0,20}[\0-\x08\x0b-\x1f\x7f-\x9f].{0,20}/)?.[0], label).toBeUndefined();
    expect.soft(stdout + stderr, label).not.toMatch(/is not a function|is not iterable|Cannot read prop|native code/);
    expect.soft(stdout + stderr, label).toMatch(/hostile/i);
    return { stdout, stderr, label };
  };
  const report = async (...args: string[]) => {
    const { stdout, stderr, label } = await run(...args);
    expect.soft((stdout + stderr).match(new RegExp(`.{0,60}${PLANTED.source}`))?.[0], label).toBeUndefined();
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
  ])
    await run(...words, ...target);
  await report('call', 'forbids', ...http);
  await report('login', ...all, '--name', 'unregistered');
  await report('list', all[1]);
  await report('discover', ...all);
  await report('probe', '--all', '--call-read-only', ...all);
  await report('monitor', '--rounds', '1', '--samples', ...all);
  for (const verb of ['discover', 'probe']) expect(JSON.parse(await report(verb, '--json', ...all))).toHaveLength(7);
  const snapshot = await report('snapshot', ...target);
  expect(snapshot).toContain('"__proto__"');
  const older = app.write('older.json', snapshot.replaceAll('<b data-hostile>', '<i data-hostile>'));
  await report('diff', older, ...target);
  const collection = writeCollection(app);
  await report('run', collection);
  await report('registry', 'search', 'hostile');
  await report('registry', 'show', 'com.example/hostile');
  await report('registry', 'approve', 'com.example/hostile-for-agents', '--yes');
  await report('registry', 'start', 'com.example/hosted', '--arg', `X-Api-Key=${SECRET}`, '--yes');
  const args = [join(ROOT, 'bin/sonde.mjs'), 'tap', '--', hostile().command, ...hostile().args];
  const tapped = { ...hostile(), args, env: { ...app.env, API_KEY: SECRET } };
  await run('call', 'constructor', '--config', app.write('tap.json', { mcpServers: { tapped } }));

  const unsafe = { allowDangerousHtml: true, allowDangerousProtocol: true };
  for (const [type, ...words] of [
    ['text/html', 'discover', '--markdown', ...all],
    ['text/html', 'probe', '--html', '--call-read-only', ...all],
    ['application/xml', 'probe', '--junit', ...all],
    ['application/xml', 'run', '--junit', collection],
  ] as const) {
    const text = await report(...words);
    await expectInertDocument(app, words.join(' '), type, words[1] === '--markdown' ? micromark(text, unsafe) : text);
  }
}

test('a hostile server stays text everywhere, nothing is fetched, and no secret is stored', async ({ app }) => {
  test.setTimeout(900_000);
  const servers = { hostile: hostile(), remote: remote('mcp'), ...refusing() };
  const page = await app.launchWith(servers, { env: { SONDE_REGISTRY_URL: site.registryUrl } });
  const opened = await catchOpenedUrls(app);
  page.setDefaultTimeout(30_000);
  // The policy would block these, but a view that tries is still at fault. The app may try what it likes.
  let attempts: string[] = [];
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && attempts.push(message.text()));

  for (const sweep of [sweepStdio, sweepHttp, sweepApp, sweepTerminal, sweepPages, storeEverything]) {
    await test.step(sweep.name, () => sweep(app));
    const reached = { connections, opened: await opened(), attempts: sweep === sweepApp ? [] : attempts };
    expect.soft(reached, sweep.name).toEqual({ connections: 0, opened: [], attempts: [] });
    attempts = [];
  }
  await app.electron.close();

  const stored = readdirSync(app.env.SONDE_HOME);
  const documented = tableUnder('docs/formats.md', 'Files and formats').flatMap(
    ([names]) => names.match(/(?<=`)[\w.-]+(?=\/?`)/g) ?? [],
  );
  expect(documented).toContain('traffic.sqlite');
  expect.soft(documented.filter((name) => !stored.includes(name) && name !== 'programs')).toEqual([]);
  // Chromium keeps some text as UTF-16, which reads the same without its zero bytes.
  const holders = [...filesUnder(app.env.SONDE_HOME), ...filesUnder(join(app.home, 'saved'))]
    .filter(([, bytes]) => PLANTED.test(bytes.toString('latin1').replaceAll('\0', '')))
    .map(([path]) => path.replaceAll('\\', '/'));
  expect(holders.toSorted()).toEqual([
    expect.stringMatching(/backups\/\w+-mcp.json$/),
    expect.stringMatching(/secrets.json$/),
  ]);
});
