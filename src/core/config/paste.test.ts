import { expect, test } from 'vitest';
import { parsePasted } from './paste.ts';

const entry = JSON.stringify({ command: 'npx -y pkg', env: { A: '>>>?' } });
const local = { command: 'npx', args: ['-y', 'pkg'] };

test.each([
  [
    'a fenced README block',
    'Add this:\n```json\n{"mcpServers": {\n\u00a0 "a": {"command": "npx", "args": ["-y", "pkg"]}}}\n```\n',
    { name: 'a', ...local },
  ],
  ['a fragment', '"a": {"command": "npx", "args": ["-y", "pkg"]},', { name: 'a', ...local }],
  ['a fragment with its root key', '"mcpServers": {"a": {"command": "npx -y pkg"}}', { name: 'a', ...local }],
  ['the inside of an entry', '"command": "npx",\n"args": ["-y", "pkg"]', { name: 'pkg', ...local }],
  ['TOML', '# mine\n[mcp_servers.a]\ncommand = "npx"\nargs = ["-y", "pkg"]', { name: 'a', ...local }],
  ['a YAML list item', '  - name: a\n    command: npx\n    args: [-y, pkg]', { name: 'a', ...local }],
  ['a command line with a prompt', '$ K=v npx -y \\\n  pkg', { name: 'pkg', env: { K: 'v' }, ...local }],
  [
    'a quoted Windows program',
    '"C:\\Program Files\\tide.exe" --dir "D:\\a b\\"',
    { name: 'tide', command: 'C:\\Program Files\\tide.exe', args: ['--dir', 'D:\\a b\\'] },
  ],
  ['a URL', ' https://mcp.tides.invalid/mcp\n', { name: 'tides.invalid', transport: 'http' }],
  ['a URL with no scheme', 'localhost:3000/sse', { url: 'http://localhost:3000/sse', transport: 'sse' }],
  [
    'claude mcp add',
    `claude mcp add -s user a -e K=$TOKEN 'L=$NOT' -- npx -y pkg`,
    { name: 'a', env: { K: '${TOKEN}', L: '$NOT' }, ...local },
  ],
  ['claude mcp add with no --', 'claude mcp add a npx -y pkg', { name: 'a', ...local }],
  [
    'a remote add',
    'claude mcp add --transport sse a https://a.invalid --header "X-Key: a:b"',
    { transport: 'sse', url: 'https://a.invalid', headers: { 'X-Key': 'a:b' } },
  ],
  [
    'codex mcp add',
    'codex mcp add a --url https://a.invalid --bearer-token-env-var T',
    { headers: { Authorization: 'Bearer ${env:T}' } },
  ],
  [
    'add-json over several lines',
    `claude mcp add-json --scope user a '{\n"command": "npx",\n"args": ["-y", "pkg"]}'`,
    { name: 'a', ...local },
  ],
  [
    'a Cursor link',
    `cursor://anysphere.cursor-deeplink/mcp/install?name=a&config=${btoa(entry)}`,
    { name: 'a', env: { A: '>>>?' }, ...local },
  ],
  [
    'a README badge',
    `[![Add](https://a.invalid/b.svg)](https://cursor.com/en/install-mcp?name=a&config=${encodeURIComponent(btoa(entry))})`,
    { name: 'a', ...local },
  ],
  [
    'a VS Code web link with inputs',
    `https://vscode.dev/redirect/mcp/install?${new URLSearchParams({ name: 'a', inputs: '[{"id":"k","password":true}]', config: '{"command":"x","env":{"K":"${input:k}"}}' })}`,
    { name: 'a', origin: { client: 'vscode', inputs: [{ id: 'k', secret: true }] } },
  ],
])('reads %s', async (_, text, server) => {
  expect(await parsePasted(text)).toMatchObject({ servers: [server], problems: [] });
});

test('reads one server from each line', async () => {
  const { servers } = await parsePasted('# two\nclaude mcp add a -- x\nhttps://b.invalid/mcp');
  expect(servers.map(({ name }) => name)).toEqual(['a', 'b.invalid']);
});

test.each([
  ['  \n', 'nothing to add'],
  ['claude mcp add a', 'lacks a name'],
  ['node "a.js', 'never closed'],
  ['cursor://anysphere.cursor-deeplink/mcp/install?name=a&config=eyJjb21t', 'cut short'],
  ['{"name": "my-package", "repository": {"url": "git://a.invalid"}}', 'Sonde looked for "mcpServers"'],
  ['{“mcpServers”: {}}', 'line 1, column 2: curly quotes'],
])('explains %j', async (text, message) => {
  await expect(parsePasted(text)).rejects.toThrow(message);
});
