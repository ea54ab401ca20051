import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import expected from './fixtures/expected.json';
import { scratchHome } from './fixtures/scratch.ts';
import { readConfigFile } from './read.ts';

describe.each(Object.entries<any>(expected))('%s', (name, want) => {
  test('gives its expected result', async () => {
    const reading = readConfigFile(join(import.meta.dirname, 'fixtures', name));
    if (want.error)
      return expect(reading).rejects.toThrow(new RegExp(`line ${want.line}, column \\d+: .*${want.error}`));
    const { servers, problems } = await reading;
    expect(servers).toMatchObject(
      want.servers.map((server) => ({ ...server, name: server.name ?? expect.any(String) })),
    );
    expect(problems.map(({ message }) => message)).toEqual(want.problems.map((word) => expect.stringContaining(word)));
  });
});

const home = scratchHome();
const sample = (name) =>
  readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8')
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n');
const READABLE = Object.keys(expected).filter((name) => !expected[name].error);

test.each([
  ['with a byte order mark', (text) => `\uFEFF${text}`],
  ['with CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['with CR', (text) => text.replaceAll('\n', '\r')],
  ["in PowerShell's UTF-16", (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['in big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ['with its code fence', (text) => `\`\`\`text\n${text}\n\`\`\`\n`],
])('every sample saved %s gives the same servers', async (_, save) => {
  for (const name of READABLE) {
    const clean = await readConfigFile(home(`資料 x/${name}`, sample(name)));
    expect(await readConfigFile(home(`資料 x/${name}`, save(sample(name))))).toEqual(clean);
  }
});

test('the syntax is told from the text where the name does not say', async () => {
  for (const name of READABLE) {
    expect((await readConfigFile(home('config.txt', sample(name)))).servers).toHaveLength(
      expected[name].servers.length,
    );
  }
});

test.each([
  ['a.toml', '[mcp_servers.a]\ncommand = "C:\\Users\\x.exe"', /line 2, .*backslash/],
  ['a.toml', '[mcp_servers.a]\ncommand\u00a0= "x"', /line 2, .*no-break space/],
  ['a.toml', '[mcp_servers.a]\ncommand = “x”', /line 2, .*curly quotes/],
  ['a.yaml', 'extensions:\n  a:\n    cmd: "C:\\dev\\x.exe"', /line 3, .*backslash/],
  ['a.yaml', 'extensions:\n  a:\n    args:\n    - @scope/pkg', /line 4, .*reserves/],
  ['a.yaml', 'extensions:\n  a:\n    args:\n    - *.md', /line 4, .*reserves/],
  ['a.yaml', 'extensions:\n  a:\n    args:\n    - !keep\n', /line 4, .*reserves/],
  ['a.json', '{"mcpServers": {"a": {"command": "D:\\\\x\\"}}}', /line 1, .*backslash/],
  ['a.json', '{\n<<<<<<< HEAD\n}', /line 2, .*merge conflict/],
  ['a.json', Buffer.from('{"mcpServers": {"é": {}}}', 'latin1'), /not UTF-8/],
  ['a.json', '['.repeat(200_000), /nested too deeply/],
  ['a.json', '', /is empty/],
  ['a.json', '{"compilerOptions": {}, "extensions": {"a": {"b": 1}}}', /Sonde looked for/],
  ['a.md', '# Notes\n\nNothing here.', /Sonde looked for/],
])('a bad %s is explained (%#)', async (name, contents, message) => {
  await expect(readConfigFile(home(name, contents))).rejects.toThrow(message);
});

test('a file past the size limit is refused unread', async () => {
  truncateSync(home('a.json', ''), 257 * 2 ** 20);
  await expect(readConfigFile(home('a.json'))).rejects.toThrow('larger than the limit');
});

test('YAML anchors and merge keys are followed', async () => {
  const text = 'base: &b {cmd: x, envs: {A: 1.10}}\nextensions:\n  a:\n    <<: *b\n    cmd: y';
  expect((await readConfigFile(home('a.yaml', text))).servers).toMatchObject([{ command: 'y', env: { A: '1.10' } }]);
});

test('a program with a plain word after it is split when that is the only reading', async () => {
  const commands = [
    `${home('bin/server', '')} stdio`,
    'C:\\Program Files\\x\\tide.exe stdio',
    home('my tools/run it', ''),
  ];
  const file = home('a.json', JSON.stringify(commands.map((command) => ({ command }))));
  expect((await readConfigFile(file)).servers).toMatchObject([
    { command: home('bin/server'), args: ['stdio'] },
    { command: 'C:\\Program Files\\x\\tide.exe', args: ['stdio'] },
    { command: home('my tools/run it'), args: [] },
  ]);
});
