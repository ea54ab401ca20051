import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { exportConfig, usersShell } from './export.ts';
import { scratchHome } from './fixtures/scratch.ts';
import { readConfigFile, parseConfig } from './read.ts';
import { resolveServer } from './resolve.ts';

const home = scratchHome();

async function convert(file, entry, client, options?, extra = {}) {
  const root = file.includes('.vscode') ? 'servers' : 'mcpServers';
  const { servers } = await readConfigFile(home(file, JSON.stringify({ ...extra, [root]: { s: entry } })));
  const result = await exportConfig(servers, client, options);
  const json = result.text.startsWith('{') ? JSON.parse(result.text) : {};
  return { ...result, json, entry: (json.mcpServers ?? json.servers ?? json.mcp ?? json.context_servers)?.s };
}

describe('variables', () => {
  const local = { command: 'x', env: { API_KEY: '${env:API_KEY}' } };
  const remote = { url: 'https://a.invalid', headers: { Authorization: 'Bearer ${env:API_KEY}' } };

  test.each([
    ['claude-code', '"API_KEY": "${API_KEY}"', '"Bearer ${API_KEY}"'],
    ['windsurf', '"API_KEY": "${env:API_KEY}"', '"Bearer ${env:API_KEY}"'],
    ['opencode', '"API_KEY": "{env:API_KEY}"', '"Bearer {env:API_KEY}"'],
    ['continue', 'API_KEY: ${{ secrets.API_KEY }}', 'Authorization: Bearer ${{ secrets.API_KEY }}'],
    ['codex', 'env_vars = ["API_KEY"]', 'bearer_token_env_var = "API_KEY"'],
    ['goose', 'env_keys:\n      - API_KEY', 'Authorization: Bearer ${API_KEY}\n    env_keys:\n      - API_KEY'],
  ])('are respelled for %s', async (client, inEnv, inHeader) => {
    expect(await convert('.cursor/mcp.json', local, client)).toMatchObject({
      text: expect.stringContaining(inEnv),
      notes: [],
      secrets: [],
    });
    expect(await convert('.cursor/mcp.json', remote, client)).toMatchObject({
      text: expect.stringContaining(inHeader),
      notes: [],
    });
  });

  test.each(['claude-code', 'vscode', 'gemini-cli', 'opencode', 'continue', 'kiro', 'generic'])(
    'mean the same in %s',
    (client) => {
      const env = { A: 'first', A_B: 'second' };
      const text = fc.string({ unit: fc.constantFrom('${env:A}', '${env:A_B}', 'B', '_', ' ', '{', '}', ':', '-') });
      const origin = { file: null, client: 'cursor', projectDir: null, path: [] };
      return fc.assert(
        fc.asyncProperty(fc.array(text), async (args) => {
          const spec = serverSpec({ name: 's', command: 'x', args, origin });
          const [read] = (await parseConfig((await exportConfig([spec], client)).text, { client })).servers;
          expect(resolveServer(read, { env }).spec.args).toEqual(resolveServer(spec, { env }).spec.args);
        }),
      );
    },
  );

  test('a reference is never replaced by its value, except for a well-known folder', async () => {
    vi.stubEnv('GH_PAT', 'ghp_value');
    const { entry, notes } = await convert(
      '.cursor/mcp.json',
      { command: 'x', args: ['${env:GH_PAT}', '${env:HOME}/a'] },
      'claude-desktop',
    );
    expect(entry.args).toEqual(['${GH_PAT}', `${home()}/a`]);
    expect(notes).toEqual(['Claude Desktop does not expand variables there: replace ${GH_PAT} with its value.']);
  });

  test('a default is kept, or written out where there is no way to say it', async () => {
    const entry = { command: 'x', args: ['${TIDE_PORT:-80}'] };
    expect((await convert('p/.mcp.json', entry, 'gemini-cli')).entry.args).toEqual(['${TIDE_PORT:-80}']);
    expect(await convert('p/.mcp.json', entry, 'cursor')).toMatchObject({
      entry: { args: ['80'] },
      notes: [expect.stringContaining('no defaults')],
    });
  });

  test('an input stays one for VS Code, and becomes a variable elsewhere', async () => {
    const inputs = [{ type: 'promptString', id: 'tide-key', description: 'Key', password: true }];
    const to = (client) =>
      convert('p/.vscode/mcp.json', { command: 'x', env: { K: '${input:tide-key}' } }, client, {}, { inputs });
    expect((await to('vscode')).json).toMatchObject({ inputs, servers: { s: { env: { K: '${input:tide-key}' } } } });
    expect(await to('cursor')).toMatchObject({
      entry: { env: { K: '${env:TIDE_KEY}' } },
      notes: [expect.stringContaining('TIDE_KEY')],
    });
    expect((await to('codex')).text).toContain('env_vars = ["K"]');
  });

  test('text that only the target would expand is pointed out', async () => {
    expect((await convert('.cursor/mcp.json', { command: 'x', env: { P: 'pa$word' } }, 'gemini-cli')).notes).toEqual([
      expect.stringContaining('for a variable'),
    ]);
  });

  test("an envFile's settings are copied and its secrets are not", async () => {
    home('p/.env', 'MODE=fast\nAPI_KEY=abcdefgh1234\n');
    const to = (client, options?) =>
      convert('p/.vscode/mcp.json', { command: 'x', envFile: '${workspaceFolder}/.env' }, client, options);
    expect((await to('claude-code', { placeholders: true })).entry.env).toEqual({
      MODE: '${MODE}',
      API_KEY: '${API_KEY}',
    });
    expect((await to('cursor')).entry.envFile).toBe(`${home('p')}/.env`);
    expect((await to('claude-code')).entry.env).toEqual({ MODE: 'fast', API_KEY: '${API_KEY}' });
  });
});

describe('paths', () => {
  test('relative ones become absolute, and other words stay', async () => {
    for (const file of ['p/data/a.db', 'p/serve/x', 'p/conf.json']) home(file, '');
    const args = [
      'build/index.js',
      'serve',
      '--db=data/a.db',
      'conf.json',
      '.',
      '@scope/pkg',
      'a/b',
      '~/notes',
      'https://a.invalid/x.js',
    ];
    const { entry } = await convert('p/.mcp.json', { command: 'node', args, env: { OUT: './out' } }, 'claude-desktop');
    const absolute = [home('p/build/index.js'), 'serve', `--db=${home('p/data/a.db')}`, home('p/conf.json'), home('p')];
    expect(entry).toEqual({
      command: 'node',
      args: [...absolute, '@scope/pkg', 'a/b', `${home()}/notes`, args[8]],
      env: { OUT: home('p/out') },
    });
    expect((await convert('p/.mcp.json', { command: './bin/x', cwd: 'sub' }, 'cline')).entry).toMatchObject({
      command: home('p/sub/bin/x'),
      cwd: home('p/sub'),
    });
  });

  test("a container's own paths stay", async () => {
    const { entry } = await convert(
      'p/.mcp.json',
      { command: 'docker', args: ['run', '-v', './d:/d', 'img', './inside'] },
      'cursor',
    );
    expect(entry.args).toEqual(['run', '-v', `${home('p/d')}:/d`, 'img', './inside']);
  });

  test('a launcher that finds its project by the working folder is told where it is', async () => {
    home('p/pyproject.toml', '');
    const entry = { command: 'uv', args: ['run', 'tides'] };
    expect((await convert('p/.mcp.json', entry, 'cursor')).entry.args).toEqual([
      '--directory',
      home('p'),
      'run',
      'tides',
    ]);
    expect((await convert('p/.mcp.json', entry, 'vscode')).entry).toMatchObject({ ...entry, cwd: home('p') });
    const moved = { command: 'uv', args: ['--directory', 'sub', 'run', './main.py'] };
    expect((await convert('p/.mcp.json', moved, 'cursor')).entry.args).toEqual([
      '--directory',
      home('p/sub'),
      'run',
      './main.py',
    ]);
  });
});

test('Claude Desktop gets a bridge, never a URL', async () => {
  const entry = { type: 'sse', url: 'http://lan.invalid/sse', headers: { Authorization: 'Bearer abc' } };
  expect(await convert('a.json', entry, 'claude-desktop')).toMatchObject({
    entry: {
      command: 'npx',
      args: [
        '-y',
        'mcp-remote',
        entry.url,
        '--allow-http',
        '--transport',
        'sse-only',
        '--header',
        'Authorization:${HEADER_AUTHORIZATION}',
      ],
      env: { HEADER_AUTHORIZATION: 'Bearer abc' },
    },
    secrets: ['HEADER_AUTHORIZATION'],
  });
});

test('secrets are named, and placeholders take their place on request', async () => {
  const entry = {
    command: 'x',
    args: ['--token', 'tok-12345678', 'postgres://postgres:postgres@db/postgres'],
    env: { API_KEY: 'key-12345678', MODE: 'fast' },
  };
  expect(await convert('a.json', entry, 'cursor')).toMatchObject({ entry, secrets: ['API_KEY', 'token', 'password'] });
  expect(await convert('a.json', entry, 'cursor', { placeholders: true })).toMatchObject({
    entry: {
      args: ['--token', '${env:S_TOKEN}', 'postgres://postgres:${env:S_PASSWORD}@db/postgres'],
      env: { API_KEY: '${env:API_KEY}', MODE: 'fast' },
    },
    secrets: [],
  });
});

test('two servers of one name are both kept', async () => {
  const { text } = await exportConfig(
    [serverSpec({ name: 'a', command: 'x' }), serverSpec({ name: 'a', command: 'y' })],
    'VS Code',
  );
  expect(Object.keys(JSON.parse(text).servers)).toEqual(['a', 'a-2']);
});

test('an add command is quoted for the shell, and refused where it would lose something', async () => {
  const server = serverSpec({ name: 'My tides', command: 'npx', args: ['-y', 'a b', '2.10'], env: { K: "it's" } });
  const line = async (shell) => (await exportConfig([server], 'claude-code', { form: 'command', shell })).text;
  expect(await line('posix')).toBe(`claude mcp add --scope user My-tides --env 'K=it'\\''s' -- npx -y 'a b' 2.10\n`);
  expect(await line('powershell')).toBe(
    `claude mcp add --scope user My-tides --env 'K=it''s' '--' npx -y 'a b' '2.10'\n`,
  );
  expect(await line('cmd')).toBe(`claude mcp add --scope user My-tides --env "K=it's" -- npx -y "a b" 2.10\n`);
  await expect(exportConfig([server], 'gemini-cli', { form: 'command' })).rejects.toThrow('cannot carry a number');
  await expect(exportConfig([server], 'zed', { form: 'link' })).rejects.toThrow('Zed has no install link');
  await expect(exportConfig([server], 'emacs')).rejects.toThrow('no client called');
});

test("the user's shell is told on each OS", () => {
  expect([usersShell('darwin', {}), usersShell('linux', { SHELL: '/bin/pwsh' })]).toEqual(['posix', 'powershell']);
  expect([{}, { PROMPT: '$P$G' }, { SHELL: '/usr/bin/bash' }].map((env) => usersShell('win32', env))).toEqual([
    'powershell',
    'cmd',
    'posix',
  ]);
});
