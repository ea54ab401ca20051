// A stdio server with no SDK, so that it can misbehave at will and starts at once.
// node raw.mjs [--tools N] [--page-size N] [--fault NAME] [--delay MS] [--tools-file FILE] [--pids FILE]
// Faults: exit, silent, noisy, noisy-partial, ignore-probe, exit-on-probe, bad-tool, endless-pages,
// slow-pages, stubborn.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const names = ['tools', 'page-size', 'fault', 'delay', 'tools-file', 'pids'];
const { values: flags } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])) });
const { fault } = flags;

let drained;
const write = (data) =>
  process.stdout.write(data) || (drained ??= once(process.stdout, 'drain').then(() => (drained = undefined)));
const send = (message) => write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const tool = (name, description, properties = {}) => ({
  name,
  description,
  inputSchema: { type: 'object', properties },
});
const [string, integer] = [{ type: 'string' }, { type: 'integer' }];

if (flags.pids) appendFileSync(flags.pids, `${process.pid}\n`);
if (fault === 'exit') {
  console.error('FATAL: LEDGER_PATH is not set');
  process.exit(3);
}
if (fault === 'noisy') write('Server started\n');
if (fault === 'noisy-partial') write('Loading... ');
if (fault === 'stubborn') {
  // Ignores SIGTERM and the end of stdin, and has a child that does the same.
  const linger = 'process.on("SIGTERM", () => {}); setTimeout(() => {}, 60000)';
  const child = spawn(process.execPath, ['-e', linger], { stdio: 'inherit' });
  appendFileSync(flags.pids, `${child.pid}\n`);
  process.on('SIGTERM', () => {});
  setTimeout(() => {}, 60_000);
}

const tools = [
  tool('echo', 'Returns its message.', { message: string }),
  tool('mirror', 'Returns the request as it arrived.', { text: string, number: { type: 'number' } }),
  tool('reply', 'Writes the given bytes, with $ID replaced by the id.', { line: string, encoding: string }),
  tool('env', 'Returns its variables and folder.'),
  tool('flood', 'Sends log notifications.', { count: integer }),
  tool('big', 'Returns a large result.', { megabytes: { type: 'number' }, kind: string }),
  tool('hang', 'Reports progress once, and never answers.'),
  tool('fail', 'Reports a tool error.'),
  tool('crash', 'Exits in the middle of the call.'),
  tool('grow', 'Adds a tool.'),
  tool('detach', 'Starts a child in a process group of its own.'),
];
for (let index = 0; index < Number(flags.tools ?? 0); index++) {
  const properties = {
    query: { ...string, description: 'What to look for' },
    limit: { ...integer, minimum: 1, maximum: 100 },
    order: { ...string, enum: ['asc', 'desc'] },
  };
  tools.push(
    tool(
      `tool_${String(index).padStart(5, '0')}`,
      `Generated tool ${index}, which finds records and returns those that match.`,
      properties,
    ),
  );
}
if (fault === 'bad-tool')
  tools.splice(1, 0, { name: 'broken', inputSchema: { type: 'string' } }, { description: 'No name' });

function bigResult({ megabytes, kind }) {
  if (kind !== 'json') return text(`BIG_DONE\n${`${'sounding '.repeat(11)}\n`.repeat(megabytes * 1e4)}BIG_END`);
  const rows = Array.from({ length: megabytes * 1e4 }, (_, id) => ({
    id,
    name: `record ${id}`,
    active: id % 2 === 0,
    note: 'depth and bearing, taken at the harbour mouth',
  }));
  return { ...text('BIG_DONE'), structuredContent: { rows } };
}

const calls = {
  echo: ({ message }) => text(`ECHO:${message}`),
  env: () => text(JSON.stringify({ env: process.env, cwd: process.cwd() })),
  reply: ({ line, encoding }, id) =>
    void write(Buffer.from(`${line.replaceAll('$ID', JSON.stringify(id))}\n`, encoding)),
  big: bigResult,
  fail: () => ({ ...text('The ledger is locked.'), isError: true }),
  hang: (_args, _id, meta) =>
    void send({
      method: 'notifications/progress',
      params: { progressToken: meta?.progressToken, progress: 1, total: 4, message: 'Sounding' },
    }),
  async flood({ count }) {
    for (let index = 0; index < count; index++) {
      await send({
        method: 'notifications/message',
        params: { level: 'info', logger: 'flood', data: `flood message ${index}` },
      });
    }
    return text('FLOOD_DONE');
  },
  crash() {
    console.error('panic: the ledger is on fire');
    process.exit(7);
  },
  grow() {
    tools.push(tool('grown', 'Added while connected.'));
    send({ method: 'notifications/tools/list_changed' });
    return text('grown');
  },
  detach() {
    const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60000)'], { stdio: 'ignore', detached: true });
    child.unref();
    return text(String(child.pid));
  },
};

function list(id, cursor) {
  if (flags['tools-file']) {
    return write(
      `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{"tools":${readFileSync(flags['tools-file'], 'utf8').replace(/[\r\n]/g, '')}}}\n`,
    );
  }
  const from = Number(cursor ?? 0);
  if (fault === 'slow-pages') return setTimeout(send, 200, { id, result: { tools: [], nextCursor: `${from + 1}` } });
  if (!Number.isInteger(from)) return send({ id, error: { code: -32602, message: 'Invalid cursor' } });
  const to = from + Number(flags['page-size'] ?? tools.length);
  const nextCursor = fault === 'endless-pages' ? '0' : to < tools.length ? String(to) : undefined;
  return send({ id, result: { tools: tools.slice(from, to), nextCursor } });
}

async function answer(line) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || !method || fault === 'silent') return;
  if (method === 'server/discover' && fault === 'ignore-probe') return;
  if (method === 'server/discover' && fault === 'exit-on-probe') process.exit(1);
  if (method === 'initialize') {
    const capabilities = { tools: { listChanged: true }, logging: {} };
    return send({
      id,
      result: { protocolVersion: params.protocolVersion, capabilities, serverInfo: { name: 'raw', version: '1.0.0' } },
    });
  }
  if (method === 'tools/list') return list(id, params?.cursor);
  if (method === 'ping' || method === 'logging/setLevel') return send({ id, result: {} });
  if (method !== 'tools/call') return send({ id, error: { code: -32601, message: 'Method not found' } });
  if (!flags['tools-file'] && !tools.some(({ name }) => name === params.name)) {
    return send({ id, error: { code: -32602, message: `Unknown tool: ${params.name}` } });
  }
  // Every tool without a handler of its own mirrors the request.
  const result = Object.hasOwn(calls, params.name)
    ? await calls[params.name](params.arguments ?? {}, id, params._meta)
    : text(line);
  if (result) send({ id, result });
}

if (flags.delay) await delay(Number(flags.delay));
createInterface({ input: process.stdin }).on('line', answer);
