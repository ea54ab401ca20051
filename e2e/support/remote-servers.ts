// The same small server on the official SDKs, over each HTTP transport and in each era.
import { randomUUID } from 'node:crypto';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { McpServer as LegacyServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type Handler, sendJson } from './http.ts';

const said = (text: string) => ({ content: [{ type: 'text' as const, text }] });
const ECHO = { description: 'Returns its message.', inputSchema: z.object({ message: z.string() }) };
const parsed = (body: string) => (body ? JSON.parse(body) : undefined);

function legacyServer() {
  const server = new LegacyServer({ name: 'tides', version: '1.0.0' }, { capabilities: { logging: {} } });
  server.registerTool('echo', ECHO, ({ message }) => said(`ECHO:${message}`));
  server.registerTool('interrupt', { description: 'Closes its stream, then answers.' }, ({ closeSSEStream }) => {
    closeSSEStream?.();
    return said('resumed');
  });
  server.registerTool('grow', { description: 'Adds a tool.' }, () => {
    server.registerTool('grown', {}, () => said('grown'));
    return said('grown');
  });
  return server;
}

export function modernHandler(): Handler {
  const build = () => {
    const server = new McpServer({ name: 'tides', version: '2.0.0' });
    server.registerTool('echo', ECHO, ({ message }) => said(`ECHO:${message}`));
    return server;
  };
  const handle = toNodeHandler(createMcpHandler(build));
  return (request, response, body) => handle(request, response, parsed(body));
}

function eventStore() {
  const events: { stream: string; message: any }[] = [];
  return {
    storeEvent: async (stream: string, message: unknown) => String(events.push({ stream, message })),
    replayEventsAfter: async (lastId: string, { send }) => {
      const { stream } = events[Number(lastId) - 1];
      for (let at = Number(lastId); at < events.length; at++)
        if (events[at].stream === stream) await send(String(at + 1), events[at].message);
      return stream;
    },
  };
}

/** Streamable HTTP with sessions and resumable streams. Clearing `sessions` expires them. */
export function sessionHandler({
  json = false,
  sessions = new Map<string, StreamableHTTPServerTransport>(),
} = {}): Handler {
  return async (request, response, body) => {
    const id = request.headers['mcp-session-id'] as string | undefined;
    let transport = id ? sessions.get(id) : undefined;
    if (id && !transport) return sendJson(response, { error: { code: -32001, message: 'Session not found' } }, 404);
    if (!transport) {
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        enableJsonResponse: json,
        eventStore: json ? undefined : eventStore(),
        retryInterval: 10,
        onsessioninitialized: (created) => void sessions.set(created, transport),
      });
      await legacyServer().connect(transport);
    }
    await transport.handleRequest(request, response, parsed(body));
  };
}

/** HTTP+SSE, with its stream at any path. */
export function sseHandler(): Handler {
  const sessions = new Map<string, SSEServerTransport>();
  return async (request, response, body) => {
    if (request.method === 'GET') {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return legacyServer().connect(transport);
    }
    const transport = sessions.get(new URL(request.url, 'http://localhost').searchParams.get('sessionId'));
    if (transport) await transport.handlePostMessage(request, response, parsed(body));
    else response.writeHead(405).end('Method Not Allowed');
  };
}

export const REMOTE_KINDS = [
  { name: 'Streamable HTTP, 2026', handler: modernHandler, transport: 'http', era: 'modern' },
  { name: 'Streamable HTTP, 2025, streamed', handler: sessionHandler, transport: 'http', era: 'legacy' },
  {
    name: 'Streamable HTTP, 2025, JSON',
    handler: () => sessionHandler({ json: true }),
    transport: 'http',
    era: 'legacy',
  },
  { name: 'HTTP+SSE', handler: sseHandler, transport: 'sse', era: 'legacy' },
];
