import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../e2e/support/http.ts';
import { commandLine, npmServer, scratchFolder, sonde, testServer } from '../../../e2e/support/servers.ts';

function fileWith(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

test('lists each server of a config, and exits 1 when one fails', async () => {
  const mcpServers = {
    memory: npmServer('memory'),
    gone: { command: 'no-such-program' },
    unread: { args: [] },
    off: { disabled: true },
    odd: testServer('raw', '--fault', 'bad-tool'),
    unset: { command: '${env:NOT_SET_ANYWHERE}' },
  };
  const config = fileWith('mcp.json', JSON.stringify({ mcpServers }));
  const plain = await sonde(['discover', '--config', config]);
  expect(plain).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('search_nodes(query: string)'),
    stderr: expect.stringContaining('[5/5]'),
  });
  const results = JSON.parse((await sonde(['discover', '--config', config, '--json'])).stdout);
  expect(results.map(({ tools, errors }) => [tools.length > 0, errors[0]?.type])).toEqual([
    [true, undefined],
    [false, 'connection'],
    [false, 'config'],
    [true, 'malformed'],
    [false, 'config'],
  ]);
});

test('keeps schemas exact, and writes Markdown in which a server has no say', async () => {
  const description = JSON.stringify(
    'Get it <script>x</script> ![a](javascript:1) \u001b[31m hunter2_*secret*\n# Heading',
  );
  const tools = fileWith(
    'tools.json',
    `[{"name":"a|b","description":${description},"inputSchema":{"type":"object","properties":{"n|m":{"type":["integer","null"],"maximum":9007199254740993}}}}]`,
  );
  const target = [
    'discover',
    '--server',
    commandLine(testServer('raw', '--tools-file', tools)),
    '--env',
    'API_KEY=hunter2_*secret*',
  ];
  expect((await sonde([...target, '--json'])).stdout).toContain('9007199254740993');
  const { stdout, status } = await sonde([...target, '--markdown']);
  expect(status).toBe(0);
  expect(stdout).toContain('| `n\\|m` | integer \\| null | no |');
  expect(stdout).toContain('9007199254740993');
  expect(stdout).not.toMatch(/(?<!\\)<script|!\[a|^# Heading|\u001b|hunter2/m);
});

test('a name cannot start a line of the listing', async () => {
  const tool = { name: 'a\nPrompts (1)', inputSchema: { type: 'object', properties: { 'b\nc': {} } } };
  const server = commandLine(testServer('raw', '--tools-file', fileWith('tools.json', JSON.stringify([tool]))));
  expect((await sonde(['discover', '--server', server])).stdout).toContain('  a\\nPrompts (1)(b\\nc?: any)\n');
});

test('a list that fails keeps the others', async () => {
  const state = fileWith('state.json', JSON.stringify({ capabilities: { tools: {}, prompts: {} } }));
  const [result] = JSON.parse(
    (await sonde(['discover', '--server', commandLine(testServer('patient', '--file', state)), '--json'])).stdout,
  );
  expect(result).toMatchObject({
    tools: [{}],
    errors: [{ type: 'list', message: expect.stringContaining('prompts/list') }],
  });
});

describe('a site', () => {
  /** An MCP server at /mcp, with documents by path. */
  async function site(documents) {
    const mcp = toNodeHandler(
      createMcpHandler(() => {
        const server = new McpServer({ name: 'shop', version: '2.0.0' });
        for (const name of ['search', 'internal_sync'])
          server.registerTool(name, { description: 'Does it.' }, () => ({ content: [] }));
        server.registerTool('shy', { description: 'Hides.', _meta: { 'sonde/discoverable': false } }, () => ({
          content: [],
        }));
        return server;
      }),
    );
    const tokens = [];
    const server = createServer((request, response) => {
      tokens.push(request.headers.authorization);
      if (request.url === '/mcp') return mcp(request, response);
      const document = documents[request.url];
      if (!document) return response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Home</html>');
      response
        .writeHead(200, { 'cache-control': 'public' })
        .end(JSON.stringify(typeof document === 'function' ? document(request) : document));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    return { url: `http://127.0.0.1:${server.address().port}`, tokens };
  }
  const json = async (...args) => JSON.parse((await sonde([...args, '--json'])).stdout);
  const TOKEN = ['--header', 'Authorization: Bearer let-me-in-please'];

  test('leads to its endpoint, and credentials stay on its origin', async () => {
    const other = await site({
      '/card': { name: 'com.example/shop', version: '2.0.0', remotes: [{ type: 'streamable-http', url: '/mcp' }] },
    });
    const { url } = await site({
      '/.well-known/ai-catalog.json': {
        entries: [{ type: 'application/mcp-server-card+json', url: `${other.url}/card` }],
      },
    });
    expect(await json('discover', '--url', url, ...TOKEN)).toMatchObject([
      { serverInfo: { name: 'shop' }, warnings: [expect.stringContaining(`${other.url}/mcp`)] },
    ]);
    expect(other.tokens.filter(Boolean)).toEqual([]);
  });

  test('shows what it advertises with and without credentials, and the probe finds what is stale or leaks', async () => {
    const document = ({ headers }) => ({
      version: '1.0.0',
      transport: { endpoint: '/mcp' },
      capabilities: {
        tools: { count: 4, available: headers.authorization ? ['search', 'removed', 'shy'] : ['internal_sync'] },
      },
    });
    const { url } = await site({ '/.well-known/mcp.json': document });
    expect((await sonde(['discover', '--url', url, '--advertised', ...TOKEN])).stdout).toMatch(
      /Without credentials:[^]*4 tools: internal_sync \(3 not named\)[^]*With credentials:[^]*search, removed, shy/,
    );
    const [{ findings }] = await json('probe', '--url', `${url}/mcp`, ...TOKEN);
    const messages = (rule) =>
      findings
        .filter((finding) => finding.rule === rule)
        .map(({ message }) => message)
        .join('\n');
    for (const claim of ['version "1.0.0"', 'counts 4 tools', '"removed"'])
      expect(messages('well-known-stale')).toContain(claim);
    for (const claim of ['"internal_sync"', '"shy"', 'shared cache'])
      expect(messages('well-known-leak')).toContain(claim);
  });

  test('is read through the proxy that the probe was given', async () => {
    const asked = [];
    const { url } = await site({});
    const proxy = await serve((request, response, body) => {
      asked.push(new URL(request.url).pathname);
      const onward = httpRequest(request.url, { method: request.method, headers: request.headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      onward.on('error', () => response.destroy()).end(body);
    });
    onTestFinished(() => void proxy.stop());
    await sonde(['probe', '--url', `${url}/mcp`, '--proxy', proxy.origin]);
    expect(asked).toContain('/.well-known/mcp.json');
  });

  test('that fails is not taken for one that advertises nothing', async () => {
    const down = await serve((_, response) => response.writeHead(503).end());
    onTestFinished(() => void down.stop());
    expect(await json('discover', '--url', down.origin, '--advertised')).toEqual({
      documents: [],
      problems: [`${down.origin} could not be read: it answered HTTP 503.`],
    });
  });

  test('with a sound document passes, and with none says so', async () => {
    const sound = await site({
      '/.well-known/mcp.json': {
        url: '/mcp',
        version: '2.0.0',
        capabilities: { tools: { count: 3, available: ['search'] } },
      },
    });
    const [{ checks }] = await json('probe', '--url', `${sound.url}/mcp`);
    expect(checks.filter(({ rule }) => rule.startsWith('well-known')).map(({ status }) => status)).toEqual([
      'passed',
      'passed',
    ]);
    expect(await sonde(['discover', '--url', (await site({})).url, '--advertised'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No discovery document'),
    });
  });
});
