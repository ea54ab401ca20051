import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { scratchHome } from './fixtures/scratch.ts';
import { parseConfig, readConfigFile } from './read.ts';
import { resolveServer } from './resolve.ts';

const home = scratchHome();
const SPELLINGS = ['${env:A}', '${A}', '${B:-d}', '$A', '{env:A}', '${{ secrets.A }}'];
const from = (client, fields, origin = {}) =>
  serverSpec({
    name: 's',
    command: 'x',
    ...fields,
    origin: { file: null, client, projectDir: null, path: [], ...origin },
  });

test.each([
  ['claude-desktop', []],
  ['claude-code', [1, 2]],
  ['cursor', [0]],
  ['gemini-cli', [1, 2, 3]],
  ['opencode', [4]],
  ['continue', [5]],
  ['codex', []],
  ['generic', [0, 1, 2, 4, 5]],
])('%s expands its own spellings only', (client, own) => {
  const { spec, missing } = resolveServer(from(client, { args: SPELLINGS }), { env: { A: 'a' } });
  expect(spec.args).toEqual(SPELLINGS.map((text, at) => (own.includes(at) ? (at === 2 ? 'd' : 'a') : text)));
  expect(missing).toEqual([]);
});

test("a value is not expanded twice, and Sonde's own references stay", () => {
  const args = ['${env:A}', '${secret:K}', '{{name}}', '${i}'];
  expect(resolveServer(from('generic', { args }), { env: { A: '${env:B}$&', B: 'no' } }).spec.args).toEqual([
    '${env:B}$&',
    ...args.slice(1),
  ]);
});

test('missing values are listed, then taken from the answers', async () => {
  const [server] = (await readConfigFile(`${import.meta.dirname}/fixtures/vscode-inputs.json`)).servers;
  expect(resolveServer(server, { env: {} }).missing).toEqual([
    { name: 'tide-key', description: 'Tide service key', secret: true },
    { name: 'HOME', secret: false },
  ]);
  expect(resolveServer(server, { env: { HOME: '/h' }, values: { 'tide-key': 'k' } })).toMatchObject({
    spec: { env: { TIDE_KEY: 'k', TIDE_CACHE: '/h/.tides' } },
    missing: [],
  });
});

test("paths start from the project, and the entry's env wins over its envFile", async () => {
  home('p/.env', '\uFEFFA=file\r\nB="two words" # c\r\n');
  const entry = {
    command: '~/bin/x',
    args: ['${workspaceFolder}/a', '${workspaceFolderBasename}'],
    cwd: 'sub',
    env: { A: 'entry' },
    envFile: '.env',
  };
  const { servers } = await readConfigFile(home('p/.vscode/mcp.json', JSON.stringify({ servers: { s: entry } })));
  expect(resolveServer(servers[0]).spec).toMatchObject({
    command: `${home()}/bin/x`,
    args: [`${home('p')}/a`, 'p'],
    cwd: home('p/sub'),
    env: { A: 'entry', B: 'two words' },
  });
});

test.each(['\n', '\r\n', '\r'])('no line of an envFile spills into the next, with the line end %j', (end) => {
  const lines = ['  # indented', 'A=1', '   ', 'B = 2', 'stray words', '\tC=3', 'export  D=4', 'E=', 'F=a=b'];
  const { env } = resolveServer(from('vscode', { envFile: home('lines.env', lines.join(end)) })).spec;
  expect(env).toEqual({ A: '1', B: '2', C: '3', D: '4', E: '', F: 'a=b' });
});

test("a user file's workspace is asked for", () => {
  const server = from('cursor', { args: ['${workspaceFolder}'] }, { file: home('.cursor/mcp.json') });
  expect(resolveServer(server).missing).toMatchObject([{ name: 'workspaceFolder' }]);
  expect(resolveServer(server, { values: { workspaceFolder: '/p' } }).spec.args).toEqual(['/p']);
});

test('variables that Codex and Goose name in keys of their own, and files, are read', async () => {
  const resolved = async (text) => resolveServer((await parseConfig(text)).servers[0], { env: { T: 't' } }).spec;
  expect(
    (await resolved('[mcp_servers.a]\nurl = "u"\nbearer_token_env_var = "T"\nenv_http_headers = {X = "T"}')).headers,
  ).toEqual({ Authorization: 'Bearer t', X: 't' });
  const passed = '[mcp_servers.a]\ncommand = "x"\nenv_vars = [{ name = "T", source = "local" }]';
  expect((await resolved(passed)).env).toEqual({ T: 't' });
  expect((await resolved('extensions:\n  a: {cmd: x, env_keys: [T]}')).env).toEqual({ T: 't' });
  expect((await resolved('extensions:\n  a: {uri: u, envs: {K: k}, headers: {X: $K}}')).headers).toEqual({ X: 'k' });
  home('key', 'from-file\n');
  expect(resolveServer(from('windsurf', { args: ['${file:~/key}'] })).spec.args).toEqual(['from-file']);
});
