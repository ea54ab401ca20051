// A server on the current SDK with resources, prompts, logs, questions, tasks and an app, in both eras.
// node harbour.mjs [--http] [--many N] [--survey]    With --http it prints its origin, and serves /modern, /legacy and /sse.
// With --many, each list but that of tools has N entries, in pages.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { parseArgs } from 'node:util';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import {
  completable,
  createMcpHandler,
  inputRequired,
  McpServer,
  ResourceTemplate,
} from '@modelcontextprotocol/server';
import { InMemoryTaskStore, TasksExtension } from '@modelcontextprotocol/server/ext/tasks';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';

const { values: flags } = parseArgs({
  options: { http: { type: 'boolean' }, many: { type: 'string' }, survey: { type: 'boolean' } },
});
const PAGE = 100;
const PORTS = ['Bergen', 'Bremen', 'Cádiz', 'Oslo'];
const APP_TYPE = 'text/html;profile=mcp-app';
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const starting = (prefix = '') => PORTS.filter((port) => port.startsWith(prefix));
const store = new InMemoryTaskStore();
let tide = 1;
let modernHttp;

const QUESTIONS = {
  book: inputRequired.elicit({
    message: 'Which vessel needs a berth?',
    requestedSchema: {
      type: 'object',
      properties: { vessel: { type: 'string' }, nights: { type: 'integer', default: 2 }, draught: { type: 'number' } },
      required: ['vessel'],
    },
  }),
  pay: inputRequired.elicitUrl({ message: 'Pay the harbour dues.', url: 'https://pay.example.com/dues?id=7' }),
  summarise: inputRequired.createMessage({
    systemPrompt: 'Be brief.',
    messages: [{ role: 'user', content: { type: 'text', text: 'Summarise the logbook.' } }],
    maxTokens: 50,
  }),
  folders: inputRequired.listRoots(),
};

function addTurn(server) {
  server.registerResource(`turn ${tide}`, `harbour://turns/${tide}`, {}, () => ({ contents: [] }));
  server.registerPrompt(`turn-${tide}`, {}, () => ({ messages: [] }));
}

function addPages({ server }) {
  const count = Number(flags.many);
  const paged = (method, key, entry) =>
    server.setRequestHandler(method, ({ params }) => {
      const from = Number(params?.cursor ?? 0);
      const page = Array.from({ length: Math.min(PAGE, count - from) }, (_, at) => entry(`berth-${from + at}`));
      return { [key]: page, nextCursor: from + PAGE < count ? String(from + PAGE) : undefined };
    });
  paged('resources/list', 'resources', (name) => ({ name, uri: `harbour://ports/${name}` }));
  paged('resources/templates/list', 'resourceTemplates', (name) => ({ name, uriTemplate: `harbour://${name}/{day}` }));
  paged('prompts/list', 'prompts', (name) => ({ name }));
}

function addTools(server, era, tasks) {
  for (const [name, question] of Object.entries(QUESTIONS)) {
    server.registerTool(name, { description: `Asks with ${question.method}.` }, ({ mcpReq }) =>
      mcpReq.inputResponses
        ? text(`ANSWER:${JSON.stringify(mcpReq.inputResponses[name])}`)
        : inputRequired({ inputRequests: { [name]: question }, requestState: 'asked' }),
    );
  }
  server.registerTool('log', { description: 'Logs at two levels.' }, async ({ mcpReq }) => {
    await mcpReq.log('debug', 'ropes checked');
    await mcpReq.log('error', 'anchor dragging');
    return text('logged');
  });
  server.registerTool('turn_tide', { description: 'Changes harbour://tide, and logs the turn.' }, async () => {
    tide++;
    if (era === 'modern' && modernHttp) {
      modernHttp.notify.resourcesChanged();
      modernHttp.notify.promptsChanged();
    } else addTurn(server);
    if (era === 'modern' && modernHttp) modernHttp.notify.resourceUpdated('harbour://tide');
    else await server.server.sendResourceUpdated({ uri: 'harbour://tide' });
    return text('turned');
  });
  server.registerTool(
    'chart',
    { description: 'Has an app.', _meta: { ui: { resourceUri: 'ui://harbour/chart' } } },
    () => text('depth 12 m'),
  );
  server.registerTool('sound', { _meta: { ui: { visibility: ['app'] } } }, () => text('sounded 14 m'));
  server.registerTool('scuttle', { _meta: { ui: { visibility: ['model'] } } }, () => text('scuttled'));
  if (!tasks) return;
  const port = z.string().meta({ 'x-mcp-header': 'Port' });
  server.registerTool('hail', { inputSchema: z.object({ port }) }, (args) => text(`hailed ${args.port}`));
  server.registerTool('interrupt', { description: 'Sends a request on stdout, which this era forbids.' }, () => {
    process.stdout.write('{"jsonrpc":"2.0","id":1,"method":"roots/list"}\n');
    return text('interrupted');
  });
  server.registerTool(
    'dredge',
    { description: 'Runs as a task.', inputSchema: z.object({ end: z.string() }) },
    async ({ end }, context) => {
      const started = await tasks.create(context, { pollIntervalMs: 50 });
      const task = store.handle(started.taskId);
      await task.status('Dredging the channel');
      if (end === 'fail') await task.fail({ code: -32603, message: 'The dredger sank' });
      if (end === 'ask') {
        task.requireInput({ book: QUESTIONS.book }).then(
          ({ book }) => task.complete(text(`DREDGED:${JSON.stringify(book)}`)),
          () => undefined,
        );
      }
      return started;
    },
  );
}

function addResources(server) {
  const add = (name, uri, mimeType, content) =>
    server.registerResource(name, uri, { mimeType, description: `The harbour's ${name}.` }, () => ({
      contents: [{ uri, mimeType, ...content() }],
    }));
  add('tide', 'harbour://tide', 'text/plain', () => ({ text: `Tide number ${tide}` }));
  add('manifest', 'harbour://manifest', 'application/json', () => ({ text: '{"id":9007199254740993}' }));
  add('seal', 'harbour://seal.bin', 'application/octet-stream', () => ({ blob: 'AAH+/w==' }));
  add('chart', 'ui://harbour/chart', APP_TYPE, () => ({
    text: readFileSync(new URL('harbour-app.html', import.meta.url), 'utf8').replace(
      'ORIGINS',
      process.env.ORIGINS ?? '',
    ),
    _meta: { ui: { csp: { connectDomains: [process.env.ORIGINS?.split(' ')[0] ?? '*', "'unsafe-eval'; x"] } } },
  }));
  const template = new ResourceTemplate('harbour://ports/{port}', { list: undefined, complete: { port: starting } });
  server.registerResource('port', template, { description: 'One port, by name.' }, ({ href }, { port }) => ({
    contents: [{ uri: href, text: `Port of ${decodeURIComponent(port)}` }],
  }));
}

function build({ era = 'legacy' } = {}) {
  const tasks = era === 'modern' ? new TasksExtension(store) : undefined;
  const server = new McpServer(
    { name: 'harbour', version: '1.0.0' },
    { capabilities: { logging: {}, resources: { subscribe: true } }, extensions: tasks ? [tasks] : [] },
  );
  if (era === 'legacy')
    for (const method of ['resources/subscribe', 'resources/unsubscribe'])
      server.server.setRequestHandler(method, () => ({}));
  addTools(server, era, tasks);
  addResources(server);
  const argsSchema = z.object({
    port: completable(z.string().describe('Where to go.'), starting),
    note: z.string().optional(),
  });
  server.registerPrompt('passage', { description: 'Plans a passage.', argsSchema }, ({ port, note }) => ({
    messages: [
      {
        role: 'user',
        content: { type: 'text', text: `Plan a passage to ${port}. Note: ${JSON.stringify(note) ?? 'none'}` },
      },
      { role: 'assistant', content: { type: 'text', text: 'Leave on the ebb.' } },
    ],
  }));
  if (tide > 1) addTurn(server);
  if (flags.many) addPages(server);
  return server;
}

const buildLegacy = flags.survey ? (await import('./survey.mjs')).buildSurvey : build;

function serveHttp() {
  modernHttp = createMcpHandler(build, { legacy: 'reject' });
  const modern = toNodeHandler(modernHttp);
  const sessions = new Map();
  const http = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (pathname === '/modern') return modern(request, response);
    if (pathname === '/messages')
      return sessions.get(searchParams.get('sessionId')).handlePostMessage(request, response);
    if (pathname === '/sse') {
      if (request.method !== 'GET') return response.writeHead(405).end();
      const stream = new SSEServerTransport('/messages', response);
      sessions.set(stream.sessionId, stream);
      return buildLegacy().connect(stream);
    }
    let transport = sessions.get(request.headers['mcp-session-id']);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (id) => void sessions.set(id, transport),
      });
      await buildLegacy().connect(transport);
    }
    return transport.handleRequest(request, response);
  });
  http.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${http.address().port}`));
  process.stdin.on('end', () => process.exit()).resume();
}

if (flags.http) serveHttp();
else if (flags.survey) await buildLegacy().connect(new StdioServerTransport());
else serveStdio(build);
