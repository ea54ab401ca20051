import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { withConnection } from '#core/connection/connection.ts';
import { Workspace } from '#core/workspace/workspace.ts';
import { serverSpec } from '#shared/server.ts';
import { npmServer as record } from '../../../e2e/servers/registry.ts';
import { FILES_PACKAGE, sampleRegistry } from '../../../e2e/support/registry.ts';
import {
  commandLine,
  homeEnv,
  isAlive,
  npmServer,
  readPids,
  ROOT,
  scratchFolder,
  sonde,
  startHttpServer,
  testServer,
} from '../../../e2e/support/servers.ts';

const filesLine = (folder) =>
  joinCommandLine(['npx', '-y', FILES_PACKAGE, folder], process.platform === 'win32' ? 'powershell' : 'posix');

const SONDE = { command: process.execPath, args: [join(ROOT, 'bin/sonde.mjs'), 'mcp'] };
const SECRET = 'sk-live-0123456789abcdef';
const config = (mcpServers) => JSON.stringify({ mcpServers });

async function setUp(records = []) {
  const home = scratchFolder();
  const registry = await sampleRegistry(home, records);
  onTestFinished(() => registry.close());
  const env = {
    ...homeEnv(home),
    PATH: process.env.PATH,
    SONDE_REGISTRY_URL: registry.url,
    HOST_TOKEN: 'host-only-value',
  };
  const auditText = () => readFileSync(join(home, 'sonde/audit.jsonl'), 'utf8');
  const decisions = () =>
    auditText()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).decision);
  return { home, registry, env, auditText, decisions };
}

describe.each(['legacy', 'modern'])('in the %s era', { timeout: 90_000 }, (era) => {
  async function connect({ flags = [], elicit, records } = {}) {
    const scene = await setUp(records);
    const client = new Client(
      { name: 'agent', version: '1' },
      {
        capabilities: elicit ? { elicitation: { form: {} } } : {},
        versionNegotiation: { mode: era === 'modern' ? { pin: '2026-07-28' } : 'legacy' },
      },
    );
    if (elicit) client.setRequestHandler('elicitation/create', ({ params }) => elicit(params));
    await client.connect(
      new StdioClientTransport({ ...SONDE, args: [...SONDE.args, ...flags], env: scene.env, cwd: ROOT }),
    );
    onTestFinished(() => client.close());
    expect(client.getProtocolEra()).toBe(era);
    const call = async (name, args, options) => {
      const result = await client.callTool({ name, arguments: args }, options);
      return { ...result.structuredContent, text: result.content[0].text, isError: result.isError };
    };
    return { ...scene, client, call, discover: (args, options) => call('discoverMCPCapabilities', args, options) };
  }

  test('discovers in config order, past servers that fail, and leaves no process', async () => {
    const { discover, home, client, registry } = await connect();
    const pids = join(home, 'pids');
    const configPath = join(home, 'mcp.json');
    const servers = {
      everything: npmServer('everything'),
      dead: testServer('raw', '--fault', 'exit', '--pids', pids),
      stubborn: testServer('raw', '--fault', 'stubborn', '--pids', pids),
    };
    writeFileSync(configPath, config({ ...servers, off: { ...testServer('raw'), disabled: true } }));
    const progress = [];
    const { results, text } = await discover({ configPath }, { onprogress: (step) => progress.push(step) });
    expect(JSON.parse(text)).toEqual(results);
    expect(results).toMatchObject([
      {
        serverName: 'everything',
        errors: [],
        serverInfo: { capabilities: { tools: {} } },
        discoveryDuration: expect.any(Number),
      },
      {
        serverName: 'dead',
        serverInfo: null,
        tools: [],
        errors: [{ type: 'connection', details: expect.stringContaining('LEDGER_PATH') }],
      },
      { serverName: 'stubborn', errors: [] },
    ]);
    expect(results[0].tools.find(({ name }) => name === 'echo')).toMatchObject({
      whenToUse: expect.stringMatching(/^Use when you need to echo/),
      parameters: [{ name: 'message', type: 'string', required: true }],
      requiredParameters: ['message'],
      inputSchema: { type: 'object' },
    });
    expect([results[0].prompts.length, results[0].resources.length]).not.toContain(0);
    expect(progress[0]).toMatchObject({ progress: 1, total: 3 });
    expect(readPids(pids).filter(isAlive)).toEqual([]);

    const [slim] = (
      await discover({ configPath, servers: ['everything'], includeSchema: false, includeResources: false })
    ).results;
    expect([slim.resources, slim.tools[0].inputSchema]).toEqual([[], undefined]);
    expect(await discover({ configPath, servers: ['nope'] })).toMatchObject({
      isError: true,
      text: expect.stringContaining('everything, dead, stubborn'),
    });
    for (const wrong of [{}, { configPath, configJson: '{}' }])
      expect((await discover(wrong)).text).toContain('exactly one');
    expect((await client.listTools()).tools[0].annotations).toMatchObject({ readOnlyHint: false, openWorldHint: true });
    expect(registry.requests).toEqual([]);
  });

  test('takes a URL, times out, and ends its servers when cancelled', async () => {
    const { discover, home } = await connect();
    const remote = await startHttpServer('modern', '--http');
    onTestFinished(remote.stop);
    expect((await discover({ serverSpec: remote.url })).results).toMatchObject([{ serverInfo: { name: 'modern' } }]);
    const silent = (...flags) => testServer('raw', '--fault', 'silent', ...flags);
    expect((await discover({ serverSpec: silent(), timeout: 200 })).results).toMatchObject([
      { serverInfo: null, errors: [{ type: 'timeout' }] },
    ]);

    const [pids, cancel] = [join(home, 'pids'), new AbortController()];
    const pending = discover({ serverSpec: silent('--pids', pids), timeout: 600_000 }, { signal: cancel.signal });
    await expect.poll(() => existsSync(pids), { timeout: 30_000 }).toBe(true);
    cancel.abort();
    await expect(pending).rejects.toThrow();
    await expect.poll(() => readPids(pids).filter(isAlive), { timeout: 30_000 }).toEqual([]);
  });

  test.skipIf(process.platform === 'win32')('guards launches, expands nothing, and keeps secrets out', async () => {
    const [allowed, saved, unknown] = ['allowed', 'saved', 'unknown'].map((name) => join(scratchFolder(), name));
    for (const path of [allowed, saved, unknown]) symlinkSync(process.execPath, path);
    const { discover, home, env, auditText, decisions } = await connect({ flags: ['--allow-command', allowed] });
    const { args } = testServer('raw');
    vi.stubEnv('SONDE_HOME', env.SONDE_HOME);
    onTestFinished(() => void vi.unstubAllEnvs());
    await new Workspace().add(serverSpec({ name: 'mine', command: saved, args, cwd: home, env: { API_KEY: SECRET } }));
    writeFileSync(join(home, 'tell.mjs'), 'console.error(process.argv.slice(2), process.env); process.exit(1)');
    const configJson = config({
      shell: { command: 'sh', args: ['-c', `true --token ${SECRET}`] },
      inline: { command: 'node', args: ['-e', '0'] },
      loader: { ...testServer('raw'), env: { NODE_OPTIONS: '--no-warnings' } },
      unknown: { command: unknown, args },
      allowed: { command: allowed, args },
      saved: { command: saved, args, cwd: home, env: { API_KEY: SECRET } },
      nosy: {
        command: 'node',
        args: [join(home, 'tell.mjs'), '${HOST_TOKEN}'],
        env: { A: '${env:HOST_TOKEN}', B: SECRET },
      },
      unread: { args: [] },
    });
    const { results, text } = await discover({ configJson, parallel: false });
    expect(results.map(({ errors }) => errors[0]?.type)).toEqual([
      'refused',
      'refused',
      'refused',
      'refused',
      undefined,
      undefined,
      'connection',
      'config',
    ]);
    expect([results[4].warnings[0], results[5].warnings[0]]).toEqual([
      expect.stringContaining('--allow-command'),
      expect.stringContaining('saved'),
    ]);
    expect(results[6].errors[0].details).toContain('${env:HOST_TOKEN}');
    expect(text + auditText()).not.toMatch(/host-only-value|sk-live/);
    expect(decisions()).toEqual(['refused', 'refused', 'refused', 'refused', 'launched', 'launched', 'launched']);
  });

  test('diffs, probes and exports', async () => {
    const { call, decisions, home } = await connect();
    const oldSnapshot = JSON.stringify({
      version: 1,
      server: {},
      tools: [{ name: 'gone', inputSchema: { type: 'object' } }],
      resources: [],
      resourceTemplates: [],
      prompts: [],
    });
    const serverSpec = { name: 'raw', ...testServer('raw'), env: { API_KEY: SECRET } };
    expect((await call('diff_mcp_server', { oldSnapshot, serverSpec })).changes).toContainEqual(
      expect.objectContaining({ subject: 'gone', breaking: true }),
    );
    expect((await call('diff_mcp_server', { oldSnapshot, newSnapshot: oldSnapshot })).changes).toEqual([]);
    expect((await call('diff_mcp_server', { oldSnapshot, serverSpec: { command: 'sh' } })).text).toContain('Refused');
    expect((await call('probe_mcp_server', { serverSpec })).results).toMatchObject([{ serverName: 'raw', score: 100 }]);
    expect(
      (await call('probe_mcp_server', { serverSpec: { command: 'sh' } })).results[0].findings[0].message,
    ).toContain('Refused');
    expect(decisions()).toEqual(['launched', 'refused', 'launched', 'refused']);

    writeFileSync(join(home, 'private'), 'A=host-only-value');
    const env = {
      API_KEY: SECRET,
      B: '${env:HOST_TOKEN}',
      D: '${env:SONDE_HOME} ${env:XDG_CONFIG_HOME}',
      C: `\${file:${join(home, 'private')}}`,
    };
    const configJson = config({ raw: { ...testServer('raw'), env, envFile: join(home, 'private') } });
    for (const client of ['claude-desktop', 'codex', 'vscode']) {
      const { text } = await call('export_mcp_config', { client, configJson });
      expect(text).toContain('raw.mjs');
      expect(text).not.toMatch(/host-only-value|sk-live|[\\/]\.config/);
    }
  });

  test('finds a real npm package, asks, survives a failed start, and offers its tools', async () => {
    const questions = [];
    const elicit = ({ message }) => ({
      action: questions.push(message) === 1 ? 'decline' : 'accept',
      content: { approve: true },
    });
    const records = Array.from({ length: 150 }, (_, n) => record(`com.filler/thing-${n}`, 'Counts files'));
    const { call, client, home, decisions } = await connect({ elicit, records });
    let notices = 0;
    client.setNotificationHandler('notifications/tools/list_changed', () => void notices++);
    if (era === 'modern') await client.listen({ toolsListChanged: true });
    expect(client.getInstructions()).toMatch(/refine the query once[^]*retry once[^]*your own tools/);

    const search = () => call('registry_sync', { query: 'read files' });
    await expect.poll(async () => (await search()).snapshot.complete, { timeout: 30_000 }).toBe(true);
    const { matches, text } = await search();
    expect(matches).toHaveLength(8);
    expect(matches[0]).toMatchObject({ name: 'com.example/files', required_args: [{ name: 'folder' }] });
    expect(text).not.toContain('team-files');

    const start = (args, name = 'com.example/files') =>
      call('start_registry_mcp_server', { registry_name: name, arguments: args });
    expect((await start({}, 'com.example/team-files')).text).toContain('An agent cannot start');
    expect((await start({})).text).toContain('"folder" needs a value');
    expect((await start({ folder: home, NODE_OPTIONS: 'x' })).text).toContain('not a value that can be set');
    expect(questions).toEqual([]);
    expect((await start({ folder: home })).text).toContain('did not approve');
    expect(questions[0]).toContain(filesLine(home));

    const before = (await client.listTools()).tools;
    const failed = await start({ folder: join(home, 'no such; $(folder)') });
    expect(failed).toMatchObject({
      isError: true,
      text: expect.stringMatching(/arguments may be missing[^]*no such; \$\(folder\)/),
    });
    expect([(await client.listTools()).tools, notices]).toEqual([before, 0]);

    const { tools } = await start({ folder: home });
    expect(tools).toContainEqual(
      expect.objectContaining({
        name: 'files__list_directory',
        inputSchema: expect.objectContaining({ required: ['path'] }),
      }),
    );
    expect((await call('files__list_directory', { path: home })).text).toContain('.npmrc');
    expect(
      (await call('call_registry_tool', { name: 'files__list_directory', arguments: { path: home } })).text,
    ).toContain('.npmrc');
    expect((await start({ folder: home })).tools).toEqual(tools);
    expect((await client.listTools()).tools).toHaveLength(before.length + tools.length);
    expect([notices, questions.length]).toEqual([1, 3]);
    expect(decisions()).toEqual(['refused', 'refused', 'refused', 'refused', 'launched', 'launched']);
  });

  test('answers from a first sync that is under way, drops what was deleted, and serves offline', async () => {
    const records = Array.from({ length: 150 }, (_, n) => record(`com.filler/thing-${n}`, 'Filler'));
    const { call, registry } = await connect({ records });
    let release;
    const held = new Promise((resolve) => (release = resolve));
    registry.intercept = (url) => (url.searchParams.has('cursor') ? held : undefined);
    const search = (query) => call('registry_sync', { query, refresh: true });
    await expect
      .poll(() => search('files'), { timeout: 30_000 })
      .toMatchObject({
        matches: [{ name: 'com.example/files' }],
        snapshot: { complete: false, note: expect.stringContaining('partial') },
      });
    release();
    registry.remove('com.example/files');
    await expect
      .poll(() => search('files'), { timeout: 30_000 })
      .toMatchObject({ matches: [], snapshot: { complete: true, servers: 150 } });
    registry.close();
    await expect
      .poll(async () => (await search('filler')).text, { timeout: 30_000 })
      .toMatch(/thing-0.*old\. It could not be refreshed/);
  });

  test('with a client that cannot ask, needs `sonde registry approve`, for that command alone', async () => {
    const { call, home, env, registry } = await connect();
    const start = (folder) =>
      call('start_registry_mcp_server', { registry_name: 'com.example/files', arguments: { folder } });
    expect(await start(home)).toMatchObject({
      isError: true,
      text: expect.stringContaining('sonde registry approve com.example/files'),
    });
    expect((await sonde(['registry', 'approve', 'com.example/files'], { env })).stdout).toContain(filesLine(home));
    expect((await start(ROOT)).isError).toBe(true);
    expect((await start(home)).tools).not.toHaveLength(0);
    registry.remove('com.example/files');
    expect((await start(home)).text).toContain('has deleted it');
  });
});

test.skipIf(process.platform === 'win32')(
  'a started server keeps exact values, is followed, and ends with Sonde',
  async () => {
    const { home, env } = await setUp([record('com.example/raw', 'Misbehaves')]);
    const pids = join(home, 'pids');
    writeFileSync(
      join(home, 'npx'),
      `#!/bin/sh\nexec ${commandLine(testServer('raw', '--fault', 'bad-tool', '--pids', pids))}`,
      { mode: 0o755 },
    );
    await sonde(['registry', 'approve', 'com.example/raw'], { env });
    await withConnection(
      serverSpec({ name: 'sonde', ...SONDE, env: { ...env, PATH: `${home}:${env.PATH}` } }),
      {},
      async (connection) => {
        const call = async (name, args = '{}') =>
          (await connection.request('tools/call', `{"name":"${name}","arguments":${args}}`)).text;
        const names = async () => (await connection.list('tools')).entries.map(({ key }) => key);
        const start = () => call('start_registry_mcp_server', '{"registry_name":"com.example/raw"}');
        expect(await start()).toContain('"skipped_malformed_tools":["broken"');
        expect(await call('raw__mirror', '{"number":9007199254740993}')).toContain('9007199254740993');
        const line = JSON.stringify('{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"n":1.0}}}');
        expect(await call('raw__reply', `{"line":${line}}`)).toContain('"structuredContent":{"n":1.0}');
        await call('raw__grow');
        await expect.poll(names, { timeout: 10_000 }).toContain('raw__grown');
        expect(await call('raw__crash')).toContain('on fire');
        expect(await names()).not.toContain('raw__echo');
        expect(await call('raw__echo')).toContain('Start it again');
        await start();
        expect(await call('raw__echo', '{"message":"hi"}')).toContain('ECHO:hi');
        expect(await connection.close(10_000)).toEqual({ exitedOnEof: true, exitCode: 0 });
      },
    );
    expect(readPids(pids).filter(isAlive)).toEqual([]);
  },
);

test("Sonde's own server scores 100 in its own probe", async () => {
  const { stdout } = await sonde(['probe', '--server', commandLine(SONDE), '--json']);
  expect(JSON.parse(stdout)).toMatchObject([{ score: 100, findings: [] }]);
});
