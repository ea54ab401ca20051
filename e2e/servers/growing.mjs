// Adds a tool once its name is written to FILE.    node growing.mjs legacy|modern FILE PIDS
import { appendFileSync, readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';

const [era, file, pids] = process.argv.slice(2);
appendFileSync(pids, `${process.pid}\n`);

function build() {
  const server = new McpServer({ name: 'growing', version: '1.0.0' });
  const add = (name) => server.registerTool(name, { description: 'Does nothing.' }, () => ({ content: [] }));
  for (const name of ['first', 'internal_second']) add(name);
  const timer = setInterval(() => {
    const name = readFileSync(file, 'utf8');
    if (!name) return;
    add(name);
    clearInterval(timer);
  }, 50).unref();
  return server;
}

if (era === 'modern') serveStdio(build);
else await build().connect(new StdioServerTransport());
