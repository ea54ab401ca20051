import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import which from 'which';
import { expect, test } from './support/app.ts';
import { launchPlainly, runProgram } from './support/installed.ts';
import { commandLine, ROOT, testServer } from './support/servers.ts';

const FUSE_SENTINEL = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX';
const LAYOUT = {
  linux: { executable: 'sonde-app', resources: 'resources', command: 'sonde' },
  darwin: {
    executable: 'Sonde.app/Contents/MacOS/Sonde',
    resources: 'Sonde.app/Contents/Resources',
    command: 'sonde',
    fusesIn: '../../Frameworks/Electron Framework.framework/Electron Framework',
  },
  win32: { executable: 'Sonde.exe', resources: 'resources', command: 'sonde.cmd' },
}[process.platform as string]!;

let out: string, executable: string, resources: string, command: string;
/** A PATH with what the launcher needs, and no Node. */
let noNode: { PATH: string };

test.beforeAll(async () => {
  test.setTimeout(300_000);
  out = mkdtempSync(join(tmpdir(), 'sonde package '));
  const built = await runProgram('npm', ['run', '-s', 'package', '--', '--out', out], { cwd: ROOT });
  expect(built.status, built.stdout + built.stderr).toBe(0);
  const folder = join(
    out,
    readdirSync(out).find((name) => existsSync(join(out, name, LAYOUT.executable)))!,
  );
  [executable, resources] = [join(folder, LAYOUT.executable), join(folder, LAYOUT.resources)];
  command = join(resources, 'bin', LAYOUT.command);

  if (process.platform === 'win32') return void (noNode = { PATH: `${process.env.SystemRoot}\\System32` });
  noNode = { PATH: join(out, 'path') };
  mkdirSync(noNode.PATH);
  for (const file of [which.sync('dirname'), which.sync('readlink'), command])
    symlinkSync(file, join(noNode.PATH, basename(file)));
  command = join(noNode.PATH, 'sonde');
});
test.afterAll(() => rmSync(out, { recursive: true, force: true, maxRetries: 5 }));

test('the packaged app calls a tool, runs its sample with no Node, and takes a file from its command', async ({
  app,
}) => {
  const config = app.write('mcp.json', { mcpServers: { raw: testServer('raw') } });
  const certificates = app.write('company.pem', '');
  const { stop } = await launchPlainly(app, executable, [config], { ...noNode, NODE_EXTRA_CA_CERTS: certificates });
  try {
    await app.connect('raw');
    await app.run('echo', { message: 'from the package' });
    await expect(app.response).toContainText('ECHO:from the package');
    await app.run('env');
    await expect(app.response).toContainText('company.pem');
    await expect(app.response).not.toContainText('ELECTRON_RUN_AS_NODE');

    await app.command('Try the sample server');
    await expect(app.serverRow('sample-library')).toHaveAttribute('aria-description', 'connected');

    app.write('second.json', { mcpServers: { second: testServer('raw') } });
    const opened = await runProgram(command, ['second.json'], { env: { ...app.env, ...noNode }, cwd: app.home });
    expect(opened).toMatchObject({ status: 0, stderr: '' });
    await expect(app.serverRow('second')).toBeVisible();
  } finally {
    await stop();
  }
});

test('the packaged command needs no Node, and keeps arguments and exit statuses', async ({ app }) => {
  const options = { env: { ...app.env, ...noNode } };
  const target = ['--server', commandLine(testServer('raw'))];
  const called = await runProgram(command, ['call', 'echo', '--arg', 'message=two words', ...target], options);
  expect(called).toMatchObject({ status: 0, stdout: 'ECHO:two words\n' });
  // Its schema checks run in a worker, which is loaded from the archive too.
  const probed = await runProgram(command, ['probe', '--json', ...target], options);
  expect(JSON.parse(probed.stdout)[0].score).toBeGreaterThan(0);
  expect((await runProgram(command, ['call', 'fail', ...target], options)).status).toBe(1);
  expect((await runProgram(command, ['call'], options)).status).toBe(2);
});

test('a watched entry needs no Node, and outlives the place that the app ran from', async ({ app }) => {
  const server = { command: process.execPath, args: ['-p', 'Object.keys(process.env).join()'] };
  const config = app.write('mcp.json', { mcpServers: { server } });
  const { stop } = await launchPlainly(app, executable, [config], noNode);
  try {
    await app.button('Watch this client').click();
    await app.button('Write to file').click();
    await expect(app.page.getByText('No recordings yet')).toBeVisible();
  } finally {
    await stop();
  }
  const entry = JSON.parse(readFileSync(config, 'utf8')).mcpServers.server;
  renameSync(out, `${out} gone`);
  const run = await runProgram(entry.command, entry.args, { env: { ...noNode, ...entry.env } });
  renameSync(`${out} gone`, out);
  expect(run).toMatchObject({ status: 0, stderr: '', stdout: expect.not.stringContaining('ELECTRON_RUN_AS_NODE') });
  expect(readdirSync(join(app.env.SONDE_HOME, 'taps'))).toHaveLength(1);
});

test('the package holds only what runs, and its fuses are set', async () => {
  const list = 'JSON.stringify(fs.readdirSync(process.argv[1], { recursive: true }))';
  const listed = await runProgram(executable, ['-p', list, join(resources, 'app.asar')], {
    env: { ELECTRON_RUN_AS_NODE: '1' },
  });
  const files: string[] = JSON.parse(listed.stdout).map((file: string) => file.replaceAll('\\', '/'));
  expect(new Set(files.map((file) => file.split('/')[0]))).toEqual(
    new Set(['LICENSE', 'bin', 'out', 'package.json', 'resources']),
  );
  expect(files.filter((file) => /\.(map|tsx?)$|node_modules|fixtures/.test(file))).toEqual([]);
  expect(files).toEqual(expect.arrayContaining(['out/main/LICENSES.md', 'out/renderer/LICENSES.md']));

  // After the sentinel come a version, a length, and a digit for each fuse.
  const binary = readFileSync(join(executable, LAYOUT.fusesIn ?? ''));
  const start = binary.indexOf(FUSE_SENTINEL) + FUSE_SENTINEL.length + 2;
  const [runAsNode, , , inspect, checkArchive, onlyArchive] = binary.toString('latin1', start, start + 6);
  expect({ runAsNode, inspect, checkArchive, onlyArchive }).toEqual({
    runAsNode: '1',
    inspect: '0',
    checkArchive: '1',
    onlyArchive: '1',
  });
});
