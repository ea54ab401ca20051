import { expect, test } from 'vitest';
import { Mock } from './mock.ts';

function mockOf(...exchanges: [string, string, string][]) {
  const mock = new Mock(() => undefined);
  for (const [method, paramsText, result] of exchanges)
    mock.add({ server: 's', method, paramsText, replyText: `{"result":${result},"jsonrpc":"2.0","id":77}` });
  return Object.assign(
    (method: string, params = '{}', id = '1') =>
      mock.answer(`{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}`),
    { mock },
  );
}

test('matches by method and arguments, and answers to the byte under the new id', () => {
  const ask = mockOf(
    ['tools/call', '{"name":"a","arguments":{"x":9007199254740993,"y":1},"_meta":{"progressToken":1}}', '{"n":1.0}'],
    ['tools/call', '{"name":"b","arguments":{}}', '{"b":1}'],
  );
  expect(ask('tools/call', '{"arguments":{"y":1.0,"x":9007199254740993},"name":"a"}', '"z"')).toBe(
    '{"result":{"n":1.0},"jsonrpc":"2.0","id":"z"}',
  );
  expect(ask('tools/call', '{"name":"b"}')).toContain('{"b":1}');
  expect(JSON.parse(ask('tools/call', '{"name":"a","arguments":{"x":9007199254740992,"y":1}}')).error).toEqual({
    code: -32602,
    message: expect.stringMatching(/^No recording of tools\/call .*992.* for example: .*993/),
  });
  expect(JSON.parse(ask('prompts/list')).error).toEqual({
    code: -32601,
    message: expect.stringContaining('No recording'),
  });
});

test('a repeated request gets its replies in turn', () => {
  const ask = mockOf(['tools/list', '{}', '{"n":1}'], ['tools/list', '{}', '{"n":2}']);
  expect([1, 2, 3].map(() => JSON.parse(ask('tools/list')).result.n)).toEqual([1, 2, 2]);
});

test('a redacted argument matches any value', () => {
  const ask = mockOf(['tools/call', '{"name":"a","arguments":{"token":"${secret:token}"}}', '{"ok":1}']);
  expect(ask('tools/call', '{"name":"a","arguments":{"token":"anything"}}')).toContain('"ok"');
  expect(ask('tools/call', '{"name":"b","arguments":{"token":"anything"}}')).toContain('No recording');
});

test('an older client is connected, even to a capture with no initialize', () => {
  const hello = '{"protocolVersion":"2025-03-26"}';
  const newer = mockOf(['initialize', '{"protocolVersion":"2025-11-25"}', '{"protocolVersion":"2025-11-25"}']);
  expect(JSON.parse(newer('initialize', hello)).result.protocolVersion).toBe('2025-03-26');
  expect(JSON.parse(mockOf(['tools/list', '{}', '{}'])('initialize', hello)).result).toMatchObject({
    protocolVersion: '2025-03-26',
    capabilities: { tools: {} },
  });
});

test('batches are answered, notifications are not, and junk gets an error', () => {
  const { mock } = mockOf();
  expect(mock.answer('[{"id":1,"method":"ping"},{"method":"notifications/initialized"}]')).toBe(
    '[{"jsonrpc":"2.0","id":1,"result":{}}]',
  );
  expect(mock.answer('{"method":"notifications/initialized"}')).toBeUndefined();
  expect(['{', '7'].map((line) => JSON.parse(mock.answer(line)).error.code)).toEqual([-32700, -32600]);
});
