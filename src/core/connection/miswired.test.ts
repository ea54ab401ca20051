import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { serve } from '../../../e2e/support/http.ts';
import { withConnection } from './connection.ts';

async function transport(sessionIdGenerator) {
  const made = new StreamableHTTPServerTransport({ sessionIdGenerator });
  await new McpServer({ name: 'tides', version: '1' }).connect(made);
  return made;
}

async function served(handler) {
  const { url, stop } = await serve((request, response, body) =>
    handler(request, response, body ? JSON.parse(body) : undefined),
  );
  onTestFinished(stop);
  return serverSpec({ name: 'tides', url });
}

const adviceFor = (spec, options = {}) =>
  withConnection(spec, options, async (connection) => (await connection.request('ping')).problem?.fix).catch(
    ({ problem }) => problem.fix,
  );

test('one transport for all clients', async () => {
  const shared = await transport(randomUUID);
  const spec = await served((...exchange) => shared.handleRequest(...exchange));
  expect(await adviceFor(spec)).toBeUndefined();
  expect(await adviceFor(spec)).toMatch(/make one for each session/);
});

test('a new session for each request', async () => {
  const spec = await served(async (...exchange) => (await transport(randomUUID)).handleRequest(...exchange));
  expect(await adviceFor(spec)).toMatch(/^The server forgot the handshake/);
});

test('a body that was read and not passed on', async () => {
  const spec = await served(async (request, response) => (await transport()).handleRequest(request, response));
  expect(await adviceFor(spec)).toMatch(/pass req\.body on/);
});

test.each(['log', 'error'])(
  'an HTTP server that is started as a stdio one, and says so with console.%s',
  async (to) => {
    const script = `console.${to}("Listening on port 3000"); process.stdin.resume()`;
    const spec = serverSpec({ name: 'tides', command: process.execPath, args: ['-e', script] });
    await expect.poll(() => adviceFor(spec, { timeoutMs: 1000 }), { timeout: 30_000 }).toMatch(/may serve HTTP/);
  },
);
