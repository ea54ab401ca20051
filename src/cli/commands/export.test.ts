import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchHome } from '#core/config/fixtures/scratch.ts';
import { npmServer, sonde } from '../../../e2e/support/servers.ts';

const home = scratchHome();

test('an exported config works from another folder', async () => {
  home('p/start.mjs', `import ${JSON.stringify(new URL(`file://${npmServer('everything').args[0]}`))};`);
  home('p/.vscode/mcp.json', JSON.stringify({ servers: { s: { command: process.execPath, args: ['start.mjs'] } } }));
  const { stdout } = await sonde(['export', '--config', '.vscode/mcp.json', '--client', 'codex'], { cwd: home('p') });
  const run = await sonde(['call', 'echo', '--config', home('elsewhere/config.toml', stdout), '--arg', 'message=hi']);
  expect(run.stdout).toBe('Echo: hi\n');
});

test('a watched entry is exported without the tap, and a typed tap stays', async () => {
  const entry = { command: 'sonde', args: ['tap', '--name=s', '--', 'tides', '--fast'] };
  const config = home('watched.json', JSON.stringify({ mcpServers: { s: entry } }));
  const exported = async (...target) =>
    JSON.parse((await sonde(['export', ...target, '--name', 's', '--client', 'cursor'])).stdout).mcpServers.s;
  expect(await exported('--config', config)).toEqual({ command: 'tides', args: ['--fast'] });
  expect(await exported('--server', 'sonde tap --name=s -- tides --fast')).toEqual(entry);
});

test('prints a command, and says on stderr that it holds a secret', async () => {
  const args = [
    'export',
    '--url',
    'https://mcp.example.com/mcp',
    '--header',
    'Authorization: Bearer tok-12345678',
    '--client',
    'claude-code',
    '--as',
    'command',
    '--shell',
    'posix',
  ];
  expect(await sonde(args)).toEqual({
    status: 0,
    stdout:
      "claude mcp add --scope user --transport http example-com https://mcp.example.com/mcp --header 'Authorization: Bearer tok-12345678'\n",
    stderr: expect.stringContaining('holds secrets (Authorization)'),
  });
  expect((await sonde([...args, '--placeholders'])).stdout).toContain('Bearer ${EXAMPLE_COM_TOKEN}');
});

test('--dry-run shows the change, --write makes it, and --undo takes it back', async () => {
  const before = '{\n  // mine\n  "mcpServers": {}\n}\n';
  const file = home('.cursor/mcp.json', before);
  const args = ['export', '--server', 'npx -y @modelcontextprotocol/server-memory', '--client', 'cursor'];
  expect((await sonde([...args, '--dry-run'])).stdout).toContain('+    "memory": {');
  expect(readFileSync(file, 'utf8')).toBe(before);
  expect(await sonde([...args, '--write'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining(`Wrote ${file}`),
  });
  expect(readFileSync(file, 'utf8')).toContain('// mine\n  "mcpServers": {\n    "memory"');
  expect((await sonde([...args, '--write'])).stderr).toContain('already says this');
  expect((await sonde(['export', '--undo'])).status).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(before);
});

test.each([
  [[], 'Name the client'],
  [['--client', 'emacs'], 'no client called'],
  [['--client', 'generic', '--write'], 'no config file'],
  [['--client', 'zed', '--file', 'x.json'], 'Add --write'],
])('wrong usage exits with 2: %j', async (flags, message) => {
  expect(await sonde(['export', '--server', 'x', ...flags])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
