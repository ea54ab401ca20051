import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type App, expect, test } from './support/app.ts';
import { npmServer, ROOT, sonde, testServer } from './support/servers.ts';

const BIN = join(ROOT, 'bin/sonde.mjs');
const ADA = { name: 'Ada', entityType: 'person', observations: ['wrote the first program'] };

/** A client of the official SDK, which starts a config's entry as real clients do. */
async function clientOf(entry: { command: string; args: string[]; env?: Record<string, string> }, name = 'notebook') {
  const client = new Client({ name, version: '1.0.0' });
  await client.connect(new StdioClientTransport({ ...entry, stderr: 'ignore' }));
  return client;
}

async function useMemory(client: Client) {
  await client.listTools();
  const calls = { create_entities: { entities: [ADA] }, read_graph: {}, delete_entities: { entityNames: ['Ada'] } };
  const results = [];
  for (const [name, args] of Object.entries(calls)) results.push(await client.callTool({ name, arguments: args }));
  return results;
}

const entryIn = (file: string, name: string) => JSON.parse(readFileSync(file, 'utf8')).mcpServers[name];
const runResult = (app: App) => app.page.getByRole('status', { name: 'Result of the run' });

test('a real client’s traffic becomes a test suite and a mock', async ({ app }) => {
  const store = join(app.home, 'memory.jsonl');
  const memory = { ...npmServer('memory'), env: { MEMORY_FILE_PATH: store } };
  const config = app.write('.cursor/mcp.json', { mcpServers: { memory, other: testServer('raw') } });
  const page = await app.launch({ args: [config] });

  // A recording shows its frames all the same.
  await app.button('Fold the traffic away').click();
  await app.button('Watch this client').click();
  await expect(page.getByRole('dialog')).toContainText('"tap"');
  await app.checkView('watch');
  writeFileSync(config, '\n', { flag: 'a' });
  await app.button('Write to file').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('has changed since');
  await app.button('Write to file').click();
  await expect(page.getByText('No recordings yet')).toBeVisible();
  await app.checkView('recordings-empty');
  const watched = entryIn(config, 'memory');
  expect(watched.args.slice(watched.args.indexOf('--') + 1)).toEqual([memory.command, ...memory.args]);
  expect(JSON.stringify([watched.command, watched.args[0]])).not.toContain('.cache');
  expect(entryIn(config, 'other')).toEqual(testServer('raw'));

  // With nothing on the PATH, as on a machine without Node.
  const client = await clientOf({ ...watched, env: { ...watched.env, PATH: '' } });
  await expect(page.getByRole('heading', { name: 'notebook → memory' })).toBeVisible();
  const live = await useMemory(client);
  await expect(app.traffic.getByText('delete_entities')).toHaveCount(2);
  await client.close();
  await app.traffic.getByText('create_entities').first().click();
  await app.checkView('tap');

  await app.button('Make a collection').click();
  await app.button('Run all').click();
  await expect(runResult(app)).toHaveText('3 passed, 0 failed');
  const collection = join(app.env.SONDE_HOME, 'collections/memory-from-notebook.sonde.json');
  expect(await sonde(['run', collection], { env: app.env })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 passed, 0 failed'),
  });

  // The server now knows someone else.
  writeFileSync(store, JSON.stringify({ type: 'entity', ...ADA, name: 'Grace', observations: ['wrote a compiler'] }));
  await app.button('Run all').click();
  await expect(runResult(app)).toHaveText('2 passed, 1 failed');
  await expect(page.getByRole('group', { name: 'Result of the request' })).toContainText(/\+\s+"name": "Grace"/);
  await app.checkView('collections');
  expect(await sonde(['run', collection], { env: app.env })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/FAIL {2}read_graph[^]*\+ +"name": "Grace"[^]*2 passed, 1 failed/),
  });

  const capture = join(app.home, 'session.jsonl');
  await app.answerFileDialogs(capture);
  await app.button('Recordings').click();
  await app.button('Export').click();
  await expect(page.getByText(/session\.jsonl/)).toBeVisible();
  const mocked = await clientOf({ command: process.execPath, args: [BIN, 'mock', capture] });
  expect(await useMemory(mocked)).toEqual(live);
  await expect(mocked.callTool({ name: 'search_nodes', arguments: { query: 'Ada' } })).rejects.toThrow(
    /No recording of tools\/call/,
  );
  await mocked.close();
  await app.drop(capture);
  await expect(page.getByRole('heading', { name: /in session\.jsonl/ })).toBeVisible();
  await app.button('Make a collection').click();
  await app.button('Run all').click();
  await expect(page.getByRole('dialog')).toContainText(`MEMORY_FILE_PATH=${store}`);
  await app.button('Cancel').click();

  writeFileSync(
    config,
    JSON.stringify({
      mcpServers: {
        memory: { ...watched, args: [...watched.args, '--later'], env: { ...watched.env, LATER: 'edit' } },
      },
    }),
  );
  await app.button('Servers').click();
  await app.button('Stop watching').click();
  await expect(app.button('Write to file')).toBeEnabled();
  await app.checkView('stop-watching');
  await app.button('Write to file').click();
  await expect(app.button('Watch this client')).toBeVisible();
  expect(entryIn(config, 'memory')).toEqual({
    ...memory,
    args: [...memory.args, '--later'],
    env: { ...memory.env, LATER: 'edit' },
  });
});

test('what was recorded while the app was closed shows up, and only once', async ({ app }) => {
  const { command, args } = testServer('raw');
  const tapped = { command: process.execPath, args: [BIN, 'tap', '--', command, ...args], env: app.env };
  const client = await clientOf(tapped, 'editor');
  await client.callTool({ name: 'echo', arguments: { message: 'before' } });
  await app.launch();
  await app.button('Recordings').click();
  await expect(app.traffic.getByText('echo')).toHaveCount(2);
  await app.electron.close();
  await client.callTool({ name: 'fail' });
  await client.close();
  const page = await app.launch();
  await app.button('Recordings').click();
  await expect(page.getByRole('heading', { name: 'editor → raw' })).toBeVisible();
  await expect(app.traffic.getByText('The server exited')).toBeVisible();
  await expect(app.traffic.getByText('fail', { exact: true })).toHaveCount(2);
  await expect(app.traffic.getByText('echo')).toHaveCount(2);

  await app.button('Delete').click();
  await app.checkView('delete-recording');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No recordings yet')).toBeVisible();
  expect(readdirSync(join(app.env.SONDE_HOME, 'taps'))).toEqual([]);
});

test('a dropped capture opens, and the command in it runs only when asked', async ({ app }) => {
  const [capture, pids] = [join(app.home, 'report.jsonl'), join(app.home, 'pids')];
  const { command, args } = testServer('raw', '--pids', pids);
  const client = await clientOf({
    command: process.execPath,
    args: [BIN, 'tap', '--out', capture, '--', command, ...args],
  });
  await client.callTool({ name: 'echo', arguments: { message: 'Dear {{name}}' } });
  await client.close();
  writeFileSync(capture, '{"time":17', { flag: 'a' });
  writeFileSync(pids, '');

  const page = await app.launch();
  await app.drop(app.write('notes.jsonl', '{"a":1}\n'));
  await expect(page.getByRole('alert')).toContainText('is not a Sonde capture');
  await app.drop(capture);
  await expect(page.getByText('1 line of the capture could not be read')).toBeVisible();
  await expect(app.traffic.getByText('echo')).toHaveCount(2);
  await app.button('Make a collection').click();
  await app.button('Run all').click();
  await expect(page.getByRole('dialog')).toContainText('raw.mjs');
  await app.checkView('consent');
  expect(readFileSync(pids, 'utf8')).toBe('');
  await app.button('Start and run').click();
  await expect(runResult(app)).toHaveText('1 passed, 0 failed');
});
