import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exportConfig, formsOf } from './export.ts';
import { CLIENT_FORMATS } from './clients/index.ts';
import { anyServer } from './fixtures/arbitraries.ts';
import { parsePasted } from './paste.ts';
import { parseConfig } from './read.ts';

// Stated apart from the table of formats, so that the table is what is tested.
const HAS_CWD = 'vscode copilot-cli cline continue codex gemini-cli goose opencode warp generic'.split(' ');
const HAS_DISABLED = 'devin cline zed codex goose opencode kiro generic'.split(' ');
const STATES_SSE = 'claude-code devin vscode copilot-cli cline continue gemini-cli jetbrains generic'.split(' ');
const BRIDGES = { 'claude-desktop': ['http', 'sse'], zed: ['sse'], codex: ['sse'], goose: ['sse'] };

function expectSame(client, server, read, { disabled = HAS_DISABLED.includes(client) && server.disabled } = {}) {
  if (BRIDGES[client]?.includes(server.transport)) {
    expect(read.args.slice(0, 3)).toEqual(['-y', 'mcp-remote', server.url]);
    const headers = read.args
      .filter((_, at) => read.args[at - 1] === '--header')
      .map((arg) => /^(.*):\$\{(\w+)\}$/.exec(arg));
    expect(headers.map(([, name, variable]) => [name, read.env[variable]])).toEqual(Object.entries(server.headers));
    return;
  }
  const { origin: _origin, name: _name, ...fields } = read;
  const { name: _sent, ...wanted } = server;
  const transport = server.transport === 'sse' && !STATES_SSE.includes(client) ? 'http' : server.transport;
  expect(JSON.stringify(fields)).toBe(
    JSON.stringify({ ...wanted, transport, disabled, cwd: HAS_CWD.includes(client) ? server.cwd : null }),
  );
}

describe.each(CLIENT_FORMATS)('$id', (format) => {
  const client = format.id;

  test('export then import gives back the server, as far as the format can say it', () =>
    fc.assert(
      fc.asyncProperty(anyServer, async (server) => {
        const { text, notes } = await exportConfig([server], client);
        const { servers, problems } = await parseConfig(text, { client });
        expect(problems).toEqual([]);
        expect(servers).toHaveLength(1);
        expectSame(client, server, servers[0]);
        if (client !== 'codex' || /^[\w:@/.-]+$/.test(server.name)) expect(servers[0].name).toBe(server.name);
        if (server.cwd !== servers[0].cwd) expect(notes.join()).toContain('working folder');
        if (server.disabled !== servers[0].disabled) expect(notes.join()).toContain('disabled');
      }),
    ));

  test.each(formsOf(format).slice(1))('its %s pastes back as the same server, or is refused', async (form) => {
    let made = 0;
    await fc.assert(
      fc.asyncProperty(anyServer, async (generated) => {
        // HTTP itself drops the space around a header's value.
        const headers = Object.fromEntries(
          Object.entries(generated.headers).map(([name, value]) => [name, value.trim()]),
        );
        const server = { ...generated, headers, disabled: false };
        const result = await exportConfig([server], client, { form, shell: 'posix' }).catch((error) => error.problem);
        if (result.code) return void expect(result.message).toContain('cannot carry');
        made += 1;
        const { servers } = await parsePasted(result.text);
        expect(servers).toHaveLength(1);
        expectSame(client, server, servers[0]);
      }),
    );
    expect(made).toBeGreaterThan(0);
  });
});
