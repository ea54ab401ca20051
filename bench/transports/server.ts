// A server that does next to nothing, so that the transport is what gets timed.
// server.ts stdio | modern | session | sse    All but the first print their URL. It ends with its stdin.
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';

interface Request {
  id?: number | string;
  method: string;
  params?: { uri?: string; arguments?: { logs?: number } };
}

const [kind] = process.argv.slice(2);
const EVENT_STREAM = { 'content-type': 'text/event-stream' };
const capabilities = { tools: {}, resources: {} };
const serverInfo = { name: 'plain', version: '1.0.0' };
const envelope = kind === 'modern' ? { resultType: 'complete', ttlMs: 0, cacheScope: 'private' } : {};

function resultOf({ method, params }: Request): object | undefined {
  if (method === 'server/discover')
    return kind === 'modern' ? { supportedVersions: ['2026-07-28'], capabilities } : undefined;
  if (method === 'initialize') return { protocolVersion: '2025-11-25', capabilities, serverInfo };
  if (method === 'tools/list') return { tools: [{ name: 'work', inputSchema: { type: 'object' } }] };
  if (method !== 'resources/read') return { content: [{ type: 'text', text: 'done' }] };
  const uri = params?.uri ?? '';
  return { contents: [{ uri, text: 'tide at é'.repeat(Number(uri.replace('bytes:', '')) / 10) }] };
}

function messagesFor(request: Request): string[] {
  const { id, params } = request;
  if (id === undefined) return [];
  const result = resultOf(request);
  const logs = Array.from({ length: params?.arguments?.logs ?? 0 }, (_, index) => ({
    method: 'notifications/message',
    params: { level: 'info', data: `line ${index}` },
  }));
  const answer = result
    ? { id, result: { ...result, ...envelope } }
    : { id, error: { code: -32601, message: 'Unknown' } };
  return [...logs, answer].map((message) => JSON.stringify({ jsonrpc: '2.0', ...message }));
}

const asEvents = (messages: string[]): string => messages.map((text) => `data: ${text}\n\n`).join('');

if (kind === 'stdio') {
  createInterface({ input: process.stdin }).on('line', (line) =>
    process.stdout.write(
      messagesFor(JSON.parse(line))
        .map((text) => `${text}\n`)
        .join(''),
    ),
  );
} else {
  const streams: ServerResponse[] = [];
  const server = createServer(async (request, response) => {
    if (request.method === 'GET' && kind === 'sse')
      return response.writeHead(200, EVENT_STREAM).write(`event: endpoint\ndata: /${streams.push(response) - 1}\n\n`);
    if (request.method !== 'POST') return response.writeHead(405).end();
    const messages = messagesFor((await json(request)) as Request);
    if (kind === 'sse') streams[Number(request.url?.slice(1))]?.write(asEvents(messages));
    if (kind === 'sse' || messages.length === 0) return response.writeHead(202).end();
    if (kind === 'modern' && messages.length === 1)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(messages[0]);
    return response
      .writeHead(200, { ...EVENT_STREAM, ...(kind === 'session' && { 'mcp-session-id': 'one' }) })
      .end(asEvents(messages));
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`));
  process.stdin.on('end', () => process.exit()).resume();
}
