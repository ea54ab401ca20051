import { once } from 'node:events';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { connectTo, failureOf, forThisTest } from '../../../../e2e/support/connect.ts';
import { sendJson, serve } from '../../../../e2e/support/http.ts';
import { modernHandler, REMOTE_KINDS, sessionHandler, sseHandler } from '../../../../e2e/support/remote-servers.ts';

const start = (handler) => forThisTest(serve(handler));
const SSE = { 'content-type': 'text/event-stream' };
const answer = (id, result = '{"content":[]}') => `{"jsonrpc":"2.0","id":${id},"result":${result}}`;
const findings = (frames) => frames.flatMap(({ finding }) => finding?.code ?? []);

/** A sound server whose calls are answered by `onCall`. */
async function withCalls(onCall, inner = sessionHandler()) {
  const server = await start((request, response, body) =>
    body.includes('"tools/call"') ? onCall(response, JSON.parse(body).id, request) : inner(request, response, body),
  );
  return { server, ...(await connectTo(server.url)) };
}

describe.each(REMOTE_KINDS)('$name', ({ handler, transport, era }) => {
  test.each(['http', 'sse'])('is found from a URL that is taken for %s, with no fault reported', async (guess) => {
    const server = await start(handler());
    const { connection, frames, call } = await connectTo(server.url, {
      transport: guess,
      headers: { 'X-Port': 'Brest\n' },
    });
    expect([connection.link.wire.kind, connection.identity.era]).toEqual([transport, era]);
    const reply = await call('echo', '{"message":"é☃","n":9007199254740993}');
    expect(reply.result.content[0].text).toBe('ECHO:é☃');
    expect(server.requests.find(({ body }) => body.includes('tools/call')).body).toContain('9007199254740993');
    expect(server.requests.filter(({ headers }) => headers['x-port'] !== 'Brest')).toEqual([]);
    expect(findings(frames)).toEqual([]);
    expect(frames.find(({ id }) => id === reply.responseFrameId).http).toMatchObject({
      status: 200,
      waitMs: expect.any(Number),
    });
  });

  test('the recorded headers are those that arrive', async () => {
    const server = await start(handler());
    const { frames, echo } = await connectTo(server.url.replace('//', '//ann:p%40ss@'));
    await echo();
    const { headers } = server.requests.find(({ body }) => body.includes('tools/call'));
    const recorded = frames.find(({ method }) => method === 'tools/call').http.requestHeaders;
    expect(headers).toEqual({ ...recorded, connection: 'keep-alive' });
    expect(headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  });
});

describe('sessions', () => {
  test('a stream that the server closes is resumed', async () => {
    const server = await start(sessionHandler());
    const { call } = await connectTo(server.url);
    expect((await call('interrupt')).result.content[0].text).toBe('resumed');
    expect(server.requests.some(({ headers }) => headers['last-event-id'])).toBe(true);
  });

  test('an expired one is replaced once, with its log level, and ended on closing', async () => {
    const sessions = new Map();
    const server = await start(sessionHandler({ sessions }));
    const { connection, echo, frames } = await connectTo(server.url);
    await connection.request('logging/setLevel', '{"level":"error"}');
    sessions.clear();
    expect(await Promise.all([echo(), echo(), echo()])).toEqual(Array(3).fill('ECHO:ahoy'));
    const count = (method) => server.requests.filter(({ body }) => body.includes(`"${method}"`)).length;
    expect([count('initialize'), count('logging/setLevel'), findings(frames)]).toEqual([2, 2, []]);
    await connection.close();
    expect(server.requests.at(-1)).toMatchObject({
      method: 'DELETE',
      headers: { 'mcp-session-id': [...sessions.keys()][0] },
    });
  });

  test('an error that only mentions a session does not end it', async () => {
    const error = { code: -32602, message: 'No such session_id' };
    const { call, server } = await withCalls((response, id) => sendJson(response, { jsonrpc: '2.0', id, error }, 400));
    expect((await call('any')).error).toEqual(error);
    expect(server.requests.filter(({ body }) => body.includes('tools/call'))).toHaveLength(1);
  });

  test("the server's own messages arrive", async () => {
    const onNotification = vi.fn();
    const { call, frames } = await connectTo((await start(sessionHandler())).url, {}, { onNotification });
    await vi.waitUntil(() => frames.some(({ http }) => http?.method === 'GET'), 10_000);
    await call('grow');
    await vi.waitFor(() => expect(onNotification).toHaveBeenCalledWith('notifications/tools/list_changed', {}), 10_000);
  });

  test('HTTP+SSE is lost with its stream', async () => {
    const server = await start(sseHandler());
    const { connection } = await connectTo(server.url);
    server.stop();
    expect((await connection.link.whenLost).code).toBe('stream-lost');
  });
});

describe('a URL that does not serve MCP', () => {
  const page = '<!doctype html><title>Harbour login</title><h1>Hello</h1>';
  const html = (status) => (_, response) => response.writeHead(status, { 'content-type': 'text/html' }).end(page);
  test.each([
    ['html-page', html(200), /Harbour login/],
    ['http-not-found', html(404), /\/mcp answered HTTP 404 Not Found with an HTML page/],
    ['http-gateway', html(502), /502 Bad Gateway/],
    ['http-server-error', (_, response) => response.writeHead(500).end('pool exhausted'), /pool exhausted/],
    ['rate-limited', (_, response) => response.writeHead(429, { 'retry-after': '7' }).end(), /Retry-After: 7/],
    [
      'auth-required',
      (_, response) => response.writeHead(401, { 'www-authenticate': 'Bearer realm="x"' }).end(),
      /realm/,
    ],
    ['forbidden', (_, response) => sendJson(response, { error: 'Invalid Host' }, 403), /Invalid Host/],
    ['no-answer', (_, response) => sendJson(response, { hello: 'world' }), /hello/],
    ['redirect-loop', (_, response) => response.writeHead(307, { location: '/mcp' }).end(), /again/],
    ['redirect-refused', (_, response) => response.writeHead(301, { location: '/mcp/' }).end(), /\/mcp\/ .*GET/],
    ['connection-dropped', (request) => request.socket.destroy(), /closed the connection/],
    ['not-http', (request) => request.socket.end('SSH-2.0\r\n'), /not valid HTTP/],
  ])('%s', async (code, handler, text) => {
    const frames = [];
    const problem = await failureOf((await start(handler)).url, {}, {}, frames);
    expect(problem.code).toBe(code);
    expect(`${problem.message} ${problem.details}`).toMatch(text);
    expect(findings(frames)).toContain(code);
  });

  test('silence, a wrong scheme and a bad header are named', async () => {
    const { url } = await start(() => undefined);
    expect((await failureOf(url, {}, { timeoutMs: 200 })).code).toBe('timeout');
    expect((await failureOf(url.replace('http', 'https'))).code).toBe('not-tls');
    expect((await failureOf(url.replace('http', 'ws'))).code).toBe('bad-url');
    expect((await failureOf(url, { headers: { 'X-Key': '“key”' } })).code).toBe('bad-header');
  });
});

describe('credentials stay with their origin', () => {
  const headers = { Authorization: 'Bearer for-the-first' };

  test('a redirect is followed only within it', async () => {
    const inner = modernHandler();
    const other = await start(inner);
    const server = await start((request, response, body) => {
      const location = { '/near': '/mcp', '/far': other.url }[request.url];
      return location ? response.writeHead(307, { location }).end() : inner(request, response, body);
    });
    expect(await (await connectTo(`${server.origin}/near`, { headers })).echo()).toBe('ECHO:ahoy');
    expect(await failureOf(`${server.origin}/far`, { headers })).toMatchObject({ code: 'redirect-refused' });
    expect(other.requests).toEqual([]);
  });

  test('so is the endpoint of HTTP+SSE', async () => {
    const other = await start(sseHandler());
    const server = await start((_, response) =>
      response.writeHead(200, SSE).write(`event: endpoint\ndata: ${other.url}\n\n`),
    );
    expect((await failureOf(server.url, { headers, transport: 'sse' })).code).toBe('endpoint-refused');
    expect(other.requests).toEqual([]);
  });
});

describe('replies', () => {
  test('a dropped stream fails the call and keeps the frames before it', async () => {
    const log = '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"half way"}}';
    const { call, frames } = await withCalls((response) =>
      response.writeHead(200, SSE).write(`data: ${log}\n\ndata: {"jsonrpc":"2.`, () => response.destroy()),
    );
    expect(await call('any')).toMatchObject({ outcome: 'failed', problem: { code: 'stream-ended' } });
    expect(frames.map(({ text }) => text)).toEqual(expect.arrayContaining([log, '{"jsonrpc":"2.']));
    expect(findings(frames)).toEqual(['unfinished-event', 'stream-ended']);
  });

  test.each([
    ['html-page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi')],
    ['no-answer', (response) => response.writeHead(202).end()],
    ['no-answer', (response) => sendJson(response, JSON.parse(answer(999)))],
    [
      'connection-dropped',
      (response) => response.writeHead(200, { 'content-length': 99 }).write('{"a', () => response.destroy()),
    ],
    ['stream-ended', (response) => response.writeHead(200, SSE).end(': nothing\n\n')],
  ])('%s fails that call alone', async (code, onCall) => {
    const { call, connection } = await withCalls(onCall);
    expect((await call('any')).problem.code).toBe(code);
    expect((await connection.request('ping')).outcome).toBe('ok');
  });

  test('a second answer and a wrong content type are findings', async () => {
    const twice = await withCalls((response, id) =>
      response.writeHead(200, SSE).write(`data: ${answer(id)}\n\n`.repeat(2)),
    );
    expect([(await twice.call('any')).outcome, findings(twice.frames)]).toEqual(['ok', ['answered-twice']]);
    const plain = await withCalls((response, id) => response.end(answer(id)));
    expect([(await plain.call('any')).outcome, findings(plain.frames)]).toEqual(['ok', ['wrong-content-type']]);
  });

  test.each(['application/json', 'text/event-stream'])('invalid UTF-8 in %s keeps its bytes', async (type) => {
    const bytesOf = (id) => Buffer.from(answer(id, '{"text":"caf\xe9"}'), 'latin1');
    const wrap = (bytes) =>
      type.endsWith('json') ? bytes : Buffer.concat([Buffer.from('data: '), bytes, Buffer.from('\n\n')]);
    const { call, frames } = await withCalls((response, id) =>
      response.writeHead(200, { 'content-type': type }).end(wrap(bytesOf(id))),
    );
    const { problem, responseFrameId } = await call('any');
    const frame = frames.find(({ id }) => id === responseFrameId);
    expect([problem.code, Buffer.from(frame.bytes)]).toEqual(['invalid-utf8', bytesOf(frame.rpcId)]);
  });

  test('an error with status 400 and a compressed body are answers', async () => {
    const error = await withCalls((response, id) =>
      sendJson(response, { jsonrpc: '2.0', id, error: { code: -32602, message: 'No' } }, 400),
    );
    expect((await error.call('any')).outcome).toBe('protocol-error');
    const headers = { 'content-type': 'application/json', 'content-encoding': 'gzip' };
    const zipped = await withCalls((response, id) =>
      response.writeHead(200, headers).end(gzipSync(answer(id, '{"n":1.0}'))),
    );
    expect((await zipped.call('any')).text).toContain('{"n":1.0}');
  });

  test.each(['application/json', 'text/event-stream'])('endless %s stops at the limit', async (type) => {
    const block = Buffer.alloc(1 << 20, 'x');
    const { call } = await withCalls((response) => {
      response.on('drain', () => response.write(block)).writeHead(200, { 'content-type': type });
      response.write(`data: ${block}`);
    });
    expect((await call('any')).problem.code).toBe('frame-too-large');
  });

  test.each([modernHandler, sessionHandler])('cancelling closes the stream (%#)', async (handler) => {
    const cancel = new AbortController();
    let closed;
    const { call, frames } = await withCalls((response) => {
      closed = once(response, 'close');
      response.writeHead(200, SSE).write(':\n\n', () => cancel.abort());
    }, handler());
    expect((await call('any', '{}', { signal: cancel.signal })).outcome).toBe('cancelled');
    await closed;
    expect(findings(frames)).toEqual([]);
  });

  test('a paused wire makes the server wait', async () => {
    const log = `data: {"jsonrpc":"2.0","method":"notifications/message","params":{"data":"${'x'.repeat(60_000)}"}}\n\n`;
    let stream;
    const { call, connection, frames } = await withCalls((response, id) => {
      // In pieces, since Windows takes any single write whole.
      stream = Readable.from([...Array(500).fill(log), `data: ${answer(id)}\n\n`]).pipe(response.writeHead(200, SSE));
    });
    const logs = () => frames.filter(({ method }) => method === 'notifications/message').length;
    connection.link.wire.setPaused(true);
    const reply = call('any');
    await vi.waitUntil(() => stream, 10_000);
    await connection.request('notifications/none', '{}', { timeoutMs: 200 });
    expect([logs(), stream.writableFinished]).toEqual([0, false]);
    connection.link.wire.setPaused(false);
    expect([(await reply).outcome, logs()]).toEqual(['ok', 500]);
  });
});
