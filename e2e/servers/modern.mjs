// A server on the current SDK, which speaks both eras.
// node modern.mjs [--delay MS] [--modern-only] [--pids FILE] [--http]    With --http it prints its URL.
import { appendFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const { values: flags } = parseArgs({
  options: {
    delay: { type: 'string' },
    pids: { type: 'string' },
    'modern-only': { type: 'boolean' },
    http: { type: 'boolean' },
  },
});
const text = (value) => ({ content: [{ type: 'text', text: value }] });

function build({ requestInfo }) {
  const server = new McpServer({ name: 'modern', version: '2.0.0' }, { instructions: 'Call **echo** first.' });
  server.registerTool(
    'echo',
    { description: 'Returns its message.', inputSchema: z.object({ message: z.string() }) },
    ({ message }) => text(`ECHO:${message}`),
  );
  server.registerTool('headers', { description: 'Returns the HTTP headers.' }, () =>
    text(JSON.stringify(Object.fromEntries(requestInfo?.headers ?? []))),
  );
  server.registerTool('grow', { description: 'Adds a tool.' }, () => {
    server.registerTool('grown', { description: 'Added while connected.' }, () => text('grown'));
    return text('grown');
  });
  return server;
}

if (flags.pids) appendFileSync(flags.pids, `${process.pid}\n`);
if (flags.delay) await delay(Number(flags.delay));
const options = flags['modern-only'] ? { legacy: 'reject' } : {};
if (flags.http) {
  const http = createServer(toNodeHandler(createMcpHandler(build, options)));
  http.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}/mcp`));
  process.stdin.on('end', () => process.exit()).resume();
} else serveStdio(build, options);
