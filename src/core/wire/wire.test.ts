import { DEFAULT_INHERITED_ENV_VARS } from '@modelcontextprotocol/client/stdio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { childEnvironment } from './environment.ts';
import { HeldBytes } from './held-bytes.ts';
import { LineSplitter } from './line-splitter.ts';
import { Recorder } from './recorder.ts';

test('lines keep their bytes under any chunking', () => {
  const bytes = fc.array(fc.constantFrom(0x0a, 0x0d, 0x61, 0xc3, 0xa9, 0xff, 0xef, 0xbb, 0xbf));
  fc.assert(
    fc.property(fc.array(bytes), (chunks) => {
      const lines = [];
      const splitter = new LineSplitter((line) => lines.push(Buffer.from(line).toString('latin1')));
      for (const chunk of [...chunks, [0x0a]]) splitter.push(Buffer.from(chunk));
      expect(lines).toEqual(Buffer.from(chunks.flat()).toString('latin1').split('\n'));
    }),
  );
});

test('a line that comes a byte at a time is whole, and one past the limit hides no other', () => {
  const [lines, refusals] = [[], []];
  const splitter = new LineSplitter(
    (line) => lines.push(line),
    ({ code }) => refusals.push(code),
  );
  for (const byte of Buffer.from(`${'é'.repeat(500)}\n`)) splitter.push(Buffer.of(byte));
  const block = Buffer.alloc(10e6, 'x');
  for (let count = 0; count < 14; count++) splitter.push(block);
  splitter.push(Buffer.from('x\nnext\n'));
  expect({ lines, refusals }).toEqual({ lines: ['é'.repeat(500), 'next'], refusals: ['frame-too-large'] });
});

test('when unfinished messages are too large together, only the largest is refused', () => {
  const refused = [];
  const all = [120, 100, 50].map((megabytes) => {
    const held = new HeldBytes(() => refused.push(megabytes));
    held.add(Buffer.alloc(megabytes * 1e6));
    return held;
  });
  expect(refused).toEqual([120]);
  expect(all.map((held) => held.drain(({ length }) => length))).toEqual([0, 100e6, 50e6]);
});

function record(...lines) {
  const frames = [];
  const recorder = new Recorder((frame) => frames.push(frame));
  for (const [direction, text] of lines) recorder.record(direction, text);
  return frames;
}
const request = (id) => `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"t"}}`;
const response = (id) => `{"jsonrpc":"2.0","id":${id},"result":{}}`;

test('a reply of too many objects ends its call unread, and as many braces in a string do not count', () => {
  const many = '{},'.repeat(10_000_001);
  const replies = [`[${many}1]`, `"${many}"`].map((value) => response(1).replace('{}', `{"a":${value}}`));
  const [dense, text] = replies.map((reply) => record(['out', request(1)], ['in', reply])[1]);
  expect([dense.finding.code, dense.method, text.status]).toEqual(['frame-too-dense', 'tools/call', 'ok']);
});

test('pairs by the exact id, and flags second and unknown answers', () => {
  const ids = ['9007199254740992', '9007199254740993'];
  const frames = record(
    ...ids.map((id) => ['out', request(id)]),
    ['in', response(ids[1])],
    ['in', response(ids[1])],
    ['in', response(5)],
  );
  expect(frames[2]).toMatchObject({ pairId: frames[1].id, method: 'tools/call', subject: 't', status: 'ok' });
  expect(frames.map(({ finding }) => finding?.code)).toEqual([
    undefined,
    undefined,
    undefined,
    'answered-twice',
    'unknown-id',
  ]);
});

test('a batch is kept whole, and then message by message', () => {
  expect(record(['out', `[${request(1)},${request(2)}]`]).map(({ kind }) => kind)).toEqual([
    'batch',
    'request',
    'request',
  ]);
});

test('any line is recorded as it is', () => {
  const pieces = fc.array(
    fc.constantFrom('{', '}', '[', ']', '"', ',', ' ', '\\', '"jsonrpc"', ':', 'null', response(1)),
  );
  fc.assert(fc.property(pieces, (parts) => void expect(record(['in', parts.join('')])[0].text).toBe(parts.join(''))));
});

test('a server gets what the SDK passes, plus proxy and locale, and nothing else', () => {
  const passed = Object.fromEntries(
    [...DEFAULT_INHERITED_ENV_VARS, 'https_proxy', 'LC_ALL'].map((name) => [name, 'x']),
  );
  const host = { ...passed, AWS_SECRET_ACCESS_KEY: 'x', ELECTRON_RUN_AS_NODE: '1' };
  expect(childEnvironment({ env: { OWN: '1' } }, host)).toEqual({ ...passed, OWN: '1' });
  expect(childEnvironment({ env: {}, options: { inheritEnv: true } }, host)).toEqual({
    ...passed,
    AWS_SECRET_ACCESS_KEY: 'x',
  });
});

test('on Windows, names ignore case', () => {
  const host = { Path: 'host', SystemRoot: 'C:\\Windows', 'ProgramFiles(x86)': 'C:\\x86' };
  expect(childEnvironment({ env: { PATH: 'own' } }, host, 'win32')).toEqual({
    PATH: 'own',
    SystemRoot: 'C:\\Windows',
    'ProgramFiles(x86)': 'C:\\x86',
  });
});
