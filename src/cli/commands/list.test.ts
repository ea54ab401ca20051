import { join } from 'node:path';
import { expect, test } from 'vitest';
import expected from '#core/config/fixtures/expected.json';
import { scratchHome } from '#core/config/fixtures/scratch.ts';
import { commandLine, ROOT, sonde } from '../../../e2e/support/servers.ts';

const home = scratchHome();

test.each(Object.entries<any>(expected))('%s gives its expected result', async (name, want) => {
  const { status, stdout, stderr } = await sonde(['list', join(ROOT, 'src/core/config/fixtures', name), '--json']);
  expect(status).toBe(want.error ? 2 : 0);
  if (want.error) return expect(stderr).toMatch(new RegExp(`line ${want.line}, column \\d+: .*${want.error}`));
  const { servers, problems } = JSON.parse(stdout);
  expect(servers).toEqual(want.servers.map((server) => ({ ...server, name: server.name ?? expect.any(String) })));
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  expect(errors).toEqual(want.problems.map((word) => expect.stringContaining(word)));
});

test("with no file it lists every client and this folder's project, with checks and without secrets", async () => {
  home('.codex/config.toml', '[mcp_servers.tides]\ncommand = "npx"\nargs = ["tides", "--token", "tok-12345678"]');
  home('p/.mcp.json', JSON.stringify({ mcpServers: { '\u001b[2Jmoon': { type: 'http', url: 'https://a.invalid' } } }));
  const { stdout } = await sonde(['list'], { cwd: home('p') });
  const line = commandLine({ command: 'npx', args: ['tides', '--token', '${secret:token}'] });
  expect(stdout).toContain(`Codex  ${home('.codex/config.toml')}\n  tides  stdio  ${line}\n    warning: npx may stop`);
  expect(stdout).toContain('\\u001b[2Jmoon  http   https://a.invalid');
  const { servers } = JSON.parse((await sonde(['list', '--json', '--reveal', '--project', home('p')])).stdout);
  expect(servers).toMatchObject([
    { client: 'codex', args: ['tides', '--token', 'tok-12345678'] },
    { project: home('p') },
  ]);
});
