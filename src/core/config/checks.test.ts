import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { checkServers } from './checks.ts';
import { scratchHome } from './fixtures/scratch.ts';
import { readConfigFile } from './read.ts';

const home = scratchHome();
const DESKTOP = 'claude_desktop_config.json';
const read = async (file, entry) =>
  (await readConfigFile(home(file, JSON.stringify({ mcpServers: { s: entry } })))).servers;

test.each([
  ['command-not-found', 'a.json', { command: 'no-such-program' }],
  ['command-not-found', 'a.json', { command: './missing' }],
  ['not-executable', 'a.json', { command: './a.json' }],
  ['command-line-in-command', 'a.json', { command: 'node /a.js' }],
  ['npx-without-yes', 'a.json', { command: 'npx', args: ['pkg', '-y'] }],
  ['relative-path', DESKTOP, { command: 'node', args: ['build/index.js'] }],
  ['relative-path', '.cursor/mcp.json', { command: 'node', args: ['/a.js', './data'] }],
  ['placeholder', 'a.json', { command: 'node', env: { KEY: '<your key here>' } }],
  ['placeholder', 'a.json', { url: 'https://a.invalid', headers: { Authorization: 'Bearer YOUR_API_TOKEN' } }],
  ['placeholder', 'a.json', { command: 'node', args: ['/ABSOLUTE/PATH/TO/index.js'] }],
  ['ignored-key', DESKTOP, { command: 'node', cwd: '/srv' }],
  ['ignored-key', '.cursor/mcp.json', { serverUrl: 'https://a.invalid' }],
  ['ignored-key', 'a.json', { command: 'node', arguments: ['a'] }],
  ['unexpanded-variable', 'p/.cursor/mcp.json', { command: 'node', env: { A: '${A}' } }],
  ['unexpanded-tilde', DESKTOP, { command: 'node', args: ['~/a.js'] }],
  ['unescaped-backslash', 'a.json', { command: 'node', args: ['C:\tools\bin\run.js'] }],
  ['unescaped-backslash', 'a.json', { command: 'node', env: { DIR: 'C:\\Users\\me\notes' } }],
  ['bad-url', 'a.json', { url: 'localhost:3000/mcp' }],
  ['not-a-string', 'a.json', { command: 'node', env: { PORT: 80 } }],
  ['url-unsupported', DESKTOP, { url: 'https://a.invalid' }],
  ['type-missing', 'p/.mcp.json', { url: 'https://a.invalid' }],
  ['config-not-found', 'p/.cursor/mcp.json', { command: 'node', envFile: '.env' }],
])('%s in %s', async (code, file, entry) => {
  expect(checkServers(await read(file, entry))).toMatchObject([[{ code, fix: expect.stringMatching(/\w/) }]]);
});

test.each([
  ['p/.mcp.json', { type: 'stdio', command: 'node', args: ['build/index.js'], env: { KEY: '${KEY}' }, timeout: 5 }],
  [
    DESKTOP,
    {
      command: 'npx',
      args: ['-y', 'mcp-remote', 'https://a.invalid', '--header', 'A:${AUTH}'],
      env: { AUTH: 'Bearer x' },
    },
  ],
  ['.gemini/settings.json', { command: 'node', args: ['a.js', '<b>bold</b>'], cwd: '/srv', trust: true }],
  ['a.json', { command: '${env:UNSET_PROGRAM}', disabled: true }],
])('a sound entry in %s draws no remark', async (file, entry) => {
  expect(checkServers(await read(file, entry))).toEqual([[]]);
});

test.skipIf(process.platform === 'win32')('an envFile that is a pipe is refused, not waited for', async () => {
  execFileSync('mkfifo', [home('pipe')]);
  expect(checkServers(await read('a.json', { command: 'node', envFile: 'pipe' }))).toMatchObject([
    [{ code: 'config-unreadable' }],
  ]);
});

test('a name clashes within one client, between the user and a project', async () => {
  const files = ['.claude.json', 'p/.mcp.json', 'p/.cursor/mcp.json', 'q/.cursor/mcp.json'];
  const servers = (await Promise.all(files.map((file) => read(file, { command: 'node' })))).flat();
  expect(checkServers(servers).map((problems) => problems[0]?.code)).toEqual([
    'duplicate-name',
    'duplicate-name',
    undefined,
    undefined,
  ]);
});
