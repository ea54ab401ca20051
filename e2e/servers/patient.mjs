// A sound server with no SDK, which takes on the ailments that the doctor looks for.
// node patient.mjs [--http] [--file JSON_FILE] [--calls FILE] [--ail NAME]...    With --http it prints its URL.
// The file is read for each request. It may hold tools, prompts, resources, capabilities, instructions, results (by
// tool name) and ailments. `--calls` logs the name of each tool that is called.
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text as readAll } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({
  options: {
    http: { type: 'boolean' },
    file: { type: 'string' },
    calls: { type: 'string' },
    ail: { type: 'string', multiple: true },
  },
});
const TIDE = {
  name: 'tide',
  description: 'The height of the tide at a port.',
  inputSchema: {
    type: 'object',
    properties: { port: { type: 'string', description: 'Its name' } },
    required: ['port'],
  },
};
const state = () => (flags.file ? JSON.parse(readFileSync(flags.file, 'utf8')) : {});
const ails = (name) => [...(flags.ail ?? []), ...(state().ailments ?? [])].includes(name);
const error = (code) => ({ error: { code, message: 'No.' } });

function list(kind, items, cursor) {
  if (ails('list-error')) return error(-32603);
  if (ails('endless-pages')) return { result: { [kind]: items, nextCursor: 'again' } };
  if (!ails('pages') && !ails('takes-any-cursor')) return { result: { [kind]: items } };
  if (cursor === undefined) return { result: { [kind]: items, nextCursor: 'last' } };
  return cursor === 'last' || ails('takes-any-cursor') ? { result: { [kind]: [] } } : error(-32602);
}

async function outcome({ method, params = {} }) {
  const { tools = [TIDE], capabilities = { tools: {} }, instructions, results = {}, ...lists } = state();
  if (ails('hang')) return new Promise(() => {});
  if (method === 'initialize') {
    if (ails('refuses-handshake')) return error(-32603);
    const serverInfo = { name: 'patient', version: ails('no-version') ? '' : '1.0.0' };
    return { result: { protocolVersion: params.protocolVersion, capabilities, serverInfo, instructions } };
  }
  if (method === 'tools/list' && ails('slow-list')) await delay(1100);
  if (method === 'ping') return ails('no-ping') ? error(-32601) : { result: {} };
  const kind = /^(\w+)\/list$/.exec(method)?.[1];
  const items = { tools, ...lists }[kind];
  if (items) return list(kind, items, params.cursor);
  if (method === 'tools/call') {
    if (flags.calls) appendFileSync(flags.calls, `${params.name} ${JSON.stringify(params.arguments)}\n`);
    return results[params.name] ?? { result: { content: [] } };
  }
  if (method.startsWith('sonde/')) {
    if (ails('crashes-on-unknown')) process.exit(9);
    if (ails('ignores-unknown')) return undefined;
    if (ails('accepts-unknown')) return { result: {} };
    if (ails('wrong-code')) return error(-32602);
  }
  return error(-32601);
}

async function answer(line) {
  const request = JSON.parse(line);
  const body = request.id === undefined ? undefined : await outcome(request);
  if (!body) return undefined;
  const isPing = request.method === 'ping';
  const id = isPing && ails('id-as-string') ? String(request.id) : request.id;
  const text = JSON.stringify({ jsonrpc: isPing && ails('bad-envelope') ? '1.0' : '2.0', id, ...body });
  return isPing && ails('invalid-json') ? text.replace('{}', '{"load":NaN}') : text;
}

async function serveHttp(request, response) {
  if (request.method !== 'POST') return response.writeHead(405).end();
  if (ails('down')) return response.writeHead(503).end();
  const line = await readAll(request);
  const text = await answer(line);
  if (!text) return response.writeHead(202).end();
  const isPing = line.includes('"ping"');
  if (isPing && ails('cuts-stream'))
    return response.writeHead(200, { 'content-type': 'text/event-stream' }).end(': bye\n\n');
  const type = isPing && ails('wrong-type') ? 'text/plain' : 'application/json';
  return response.writeHead(isPing && ails('wrong-status') ? 500 : 200, { 'content-type': type }).end(text);
}

if (flags.http) {
  const http = createServer(serveHttp).listen(0, '127.0.0.1', () =>
    console.log(`http://127.0.0.1:${http.address().port}/mcp`),
  );
  process.stdin.on('end', () => process.exit()).resume();
} else {
  if (ails('noisy')) console.log(`Starting with ${process.env.API_KEY ?? 'no key'}`);
  createInterface({ input: process.stdin })
    .on('line', (line) => void answer(line).then((text) => text && console.log(text)))
    .on('close', () =>
      ails('lingers') ? setTimeout(() => {}, 60_000) : (process.exitCode = ails('exits-badly') ? 1 : 0),
    );
}
