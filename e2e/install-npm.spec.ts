// Installs the npm package outside the checkout, so it needs the registry that npm is set to.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import crossSpawn from 'cross-spawn';
import { endProcessTree } from '#core/wire/process-tree.ts';
import { findElectron } from '../scripts/electron-runtime.ts';
import { npmServer as record, startRegistry } from './servers/registry.ts';
import { type App, expect, test } from './support/app.ts';
import { runProgram } from './support/installed.ts';
import { REGISTERED, startProtectedServer } from './support/oauth-server.ts';
import { commandLine, isAlive, npmServer, ROOT, testServer } from './support/servers.ts';

test.setTimeout(600_000);
let scratch: string;
test.beforeEach(() => void (scratch = mkdtempSync(join(tmpdir(), 'sonde-npm-'))));
test.afterEach(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** The checkout's own npm settings and tools must not help the install along. */
const OUTSIDE = {
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) =>
      /^npm_(config_local|package|lifecycle)/.test(name) ? [[name, undefined]] : [],
    ),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

async function npm(args: string[], cwd: string) {
  const quiet = ['--no-audit', '--no-fund', '--prefer-offline'];
  const { status, stdout, stderr } = await runProgram('npm', [...args, ...quiet], { cwd, env: OUTSIDE });
  expect(status, stdout + stderr).toBe(0);
}

async function installGlobally(source: string) {
  const prefix = join(scratch, 'global');
  await npm(['install', '--global', '--prefix', prefix, source], scratch);
  const [command, modules] =
    process.platform === 'win32' ? ['sonde.cmd', 'node_modules'] : ['bin/sonde', 'lib/node_modules'];
  const installed = readdirSync(join(prefix, modules, 'mcp-sonde'));
  expect(installed).toEqual(expect.arrayContaining(['LICENSE', 'schemas']));
  expect(installed.filter((name) => ['e2e', 'scripts', 'bench'].includes(name))).toEqual([]);
  return join(prefix, command);
}

async function runEveryVerb(app: App, command: string) {
  const [registry, remote] = [
    await startRegistry([record('com.example/tides', 'Tide tables')]),
    await startProtectedServer(),
  ];
  const env = { ...app.env, SONDE_REGISTRY_URL: registry.url };
  const used = new Set(['help']);
  const sonde = async (args: string[], expected: string) => {
    used.add(args[0]);
    const { status, stdout, stderr } = await runProgram(command, args, { env, cwd: app.home });
    expect({ args, status, stdout }, stderr).toEqual({ args, status: 0, stdout: expect.stringContaining(expected) });
    return stdout;
  };
  const servers = {
    raw: testServer('raw'),
    everything: npmServer('everything'),
    tapped: { command, args: ['tap', '--out', 'calls.jsonl', '--', ...Object.values(testServer('raw')).flat()] },
    mocked: { command, args: ['mock', 'calls.jsonl'] },
    itself: { command, args: ['mcp'] },
  };
  const config = app.write('verbs.json', { mcpServers: servers });
  const on = (name: keyof typeof servers) => [
    '--config',
    config,
    '--name',
    name,
    '--env',
    `SONDE_HOME=${env.SONDE_HOME}`,
  ];
  const signIn = [
    '--grant',
    'client_credentials',
    '--client-id',
    REGISTERED.clientId,
    '--client-secret',
    REGISTERED.clientSecret,
  ];
  app.write('a.sonde.json', {
    version: 1,
    name: 'A',
    servers: { raw: servers.raw },
    requests: [{ tool: 'echo', expect: [{ path: '$.content[0].type', equals: 'text' }] }],
  });
  try {
    await sonde(['list', config], 'everything');
    await sonde(['discover', ...on('raw')], 'flood');
    await sonde(['read', 'demo://resource/dynamic/text/1', ...on('everything')], 'Resource 1');
    await sonde(['prompt', 'simple-prompt', ...on('everything')], 'simple prompt');
    await sonde(['export', '--client', 'codex', ...on('raw')], '[mcp_servers.raw]');
    await sonde(['probe', '--json', ...on('raw')], '"score"');
    app.write('old.json', await sonde(['snapshot', ...on('raw')], '"echo"'));
    await sonde(['diff', 'old.json', '--json', ...on('raw')], '"changes"');
    await sonde(['monitor', '--rounds', '1', '--samples', ...on('raw')], '"event":"probe"');
    await sonde(['run', 'a.sonde.json'], '1 passed');
    await sonde(['registry', 'search', 'tide'], 'com.example/tides');
    await sonde(['login', '--url', remote.url, ...signIn], 'Signed in');
    await sonde(['logout', '--url', remote.url], 'Signed out');
    for (const name of ['tapped', 'mocked'] as const)
      await sonde(['call', 'echo', '--arg', 'message=hi', ...on(name)], 'ECHO:hi');
    await sonde(['discover', ...on('itself')], 'probe_mcp_server');
    for (const verb of ['tap', 'mock', 'mcp', 'publish']) used.add(verb);

    const publishing = crossSpawn(command, ['publish', '--port', '0', '--server', commandLine(servers.raw)], {
      env: { ...process.env, ...env },
    });
    try {
      const url = String((await once(publishing.stdout!, 'data'))[0]).trim();
      expect((await fetch(url)).status).toBe(200);
    } finally {
      await endProcessTree(publishing.pid!, async () => void publishing.kill());
    }
    const listed = (await sonde(['help'], 'Commands:')).split('Commands:')[1].match(/(?<=^ {2})[a-z]+/gm);
    expect([...used].toSorted()).toEqual(listed!.toSorted());
  } finally {
    registry.close();
    remote.stop();
  }
}

/** The command leaves the app running by itself, so it is watched through its data folder. */
async function openApp(app: App, command: string) {
  const config = app.write('opened.json', { mcpServers: { raw: testServer('raw') } });
  const pidFile = join(app.home, 'app.pid');
  const preload = app.write(
    'pid.cjs',
    `if (process.type === 'browser') require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid))`,
  );
  const runtime = findElectron();
  const env = {
    ...app.env,
    NODE_OPTIONS: `--require ${JSON.stringify(preload)}`,
    // Where Electron cannot be downloaded, its package takes this one.
    ELECTRON_OVERRIDE_DIST_PATH: runtime.isFallback ? runtime.folder : process.env.ELECTRON_OVERRIDE_DIST_PATH,
  };
  const opened = await runProgram(command, [config], { env });
  expect(opened.status, opened.stderr).toBe(0);
  try {
    // The window's page is what asks for the file to be opened.
    const recent = join(app.env.SONDE_HOME, 'recent.json');
    await expect
      .poll(() => existsSync(recent) && JSON.parse(readFileSync(recent, 'utf8')).files, { timeout: 60_000 })
      .toEqual([config]);
  } finally {
    const pid = Number(readFileSync(pidFile, 'utf8'));
    process.kill(pid);
    await expect.poll(() => isAlive(pid)).toBe(false);
  }
}

test('installed from npm pack, it runs every verb and opens the app', async ({ app }) => {
  await npm(['pack', '--pack-destination', scratch], ROOT);
  const command = await installGlobally(join(scratch, readdirSync(scratch)[0]));
  await runEveryVerb(app, command);
  await openApp(app, command);
});

test('installed from a git URL, it runs every verb and opens the app', async ({ app }) => {
  const repository = join(scratch, 'repository');
  const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });
  // The files as they stand, committed or not.
  for (const file of git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0'))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  git(repository, 'init');
  git(repository, 'add', '.');
  git(
    repository,
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Snapshot',
  );
  const command = await installGlobally(`git+${pathToFileURL(repository)}`);
  await runEveryVerb(app, command);
  await openApp(app, command);
});
