import { spawn } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/servers.ts';
import { namedFile, spooledFile } from './recording-file.ts';
import { relay } from './relay.ts';
import { SessionRecorder } from './session-recorder.ts';

const SESSION = { id: 'a', server: 's', command: 'node', args: [], cwd: '/', env: {} };

/** Bytes of every kind, cut anywhere: also inside a character, and between CR and LF. */
const chunkedBytes = fc
  .tuple(
    fc.array(
      fc.oneof(
        fc.uint8Array().map(Buffer.from),
        fc
          .constantFrom('\n', '\r\n', '€😀', '\uFEFF', '\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
          .map((text) => Buffer.from(text)),
      ),
      { size: 'medium' },
    ),
    fc.array(fc.nat(), { size: 'medium' }),
  )
  .map(([parts, cuts]) => {
    const bytes = Buffer.concat(parts);
    const offsets = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).toSorted((a, b) => a - b)];
    return { bytes, chunks: offsets.map((start, index) => bytes.subarray(start, offsets[index + 1])) };
  });

function recorderOf(env = {}, write = (_lines: string) => undefined) {
  const frames = [];
  const file = (lines) => (
    write(lines),
    frames.push(
      ...lines
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    )
  );
  const failures = [];
  return { frames, failures, recorder: new SessionRecorder(SESSION, env, file, (reason) => failures.push(reason)) };
}

test('every byte passes both ways unchanged, under any chunking', () =>
  fc.assert(
    fc.asyncProperty(chunkedBytes, async ({ bytes, chunks }) => {
      const client = { stdin: Readable.from(chunks), stdout: new PassThrough(), stderr: new PassThrough() };
      const server = spawn(process.execPath, [
        '-e',
        'process.stdin.pipe(process.stdout); process.stdin.pipe(process.stderr)',
      ]);
      const seen = { stdin: [], stdout: [], stderr: [] };
      const outputs = Promise.all([buffer(client.stdout), buffer(client.stderr)]);
      expect(await relay(client, server, (channel, chunk) => seen[channel].push(chunk))).toEqual({
        code: 0,
        signal: null,
      });
      client.stderr.end();
      for (const copy of [...(await outputs), ...Object.values(seen).map((parts) => Buffer.concat(parts))])
        expect(copy).toEqual(bytes);
    }),
    { numRuns: 25 },
  ));

test('the recording holds every byte, under any chunking', () => {
  fc.assert(
    fc.property(chunkedBytes, fc.constantFrom('stdin', 'stdout', 'stderr'), ({ bytes, chunks }, channel) => {
      const { frames, recorder } = recorderOf();
      recorder.add([...chunks, Buffer.from('\n')].map((chunk) => ({ time: 1, channel, bytes: chunk })));
      const recorded = Buffer.concat(
        frames.flatMap(({ text, base64 }) => [
          base64 ? Buffer.from(base64, 'base64') : Buffer.from(text),
          Buffer.from('\n'),
        ]),
      );
      expect(recorded).toEqual(Buffer.concat([bytes, Buffer.from('\n')]));
    }),
    { numRuns: 300 },
  );
});

test('a secret is redacted even when it is cut in two, and a line with a hole is dropped', () => {
  const { frames, recorder } = recorderOf({ API_KEY: 'abcd1234efgh' });
  const chunk = (text) => ({ time: 1, channel: 'stderr' as const, bytes: Buffer.from(text) });
  recorder.add([
    chunk('using abcd12'),
    chunk('34efgh\nagain abcd'),
    { time: 1, channel: 'stderr', lost: 2, endsLine: false },
    chunk('34efgh\nfine\n'),
  ]);
  expect(frames.map(({ kind, text }) => (kind === 'gap' ? kind : text))).toEqual([
    'using ${secret:API_KEY}',
    'gap',
    'fine',
  ]);
});

test('a full disk loses only its own lines, and leaves a gap', () => {
  const { frames, failures, recorder } = recorderOf({}, (lines) => {
    if (lines.includes('two')) throw new Error('ENOSPC');
  });
  for (const text of ['one', 'two', 'three'])
    recorder.add([{ time: 1, channel: 'stderr', bytes: Buffer.from(`${text}\n`) }]);
  expect(frames.map(({ text }) => text)).toEqual(['one', 'Frames that could not be saved: 1.', 'three']);
  expect(failures).toEqual(['ENOSPC']);
});

test('recordings are private and bounded, and the newest are kept', () => {
  const folder = join(scratchFolder(), 'taps');
  const write = spooledFile(folder, 'a', { fileBytes: 1000, folderBytes: 5000, outBytes: 0 });
  for (let line = 0; line < 300; line++) write(`${String(line).padStart(99)}\n`, () => 'h\n');
  const files = readdirSync(folder).map((name) => join(folder, name));
  expect(files.reduce((sum, file) => sum + statSync(file).size, 0)).toBeLessThanOrEqual(5000);
  expect(readFileSync(files.at(-1), 'utf8')).toMatch(/^h\n[^]* 299\n$/);
  if (process.platform !== 'win32')
    expect([folder, files[0]].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

test('a named file is added to, never overwritten, and stops at its limit', () => {
  const [capture, other] = [join(scratchFolder(), 'c.jsonl'), join(scratchFolder(), 'notes.txt')];
  for (const line of ['1\n', '2\n']) namedFile(capture)(line, () => 'sonde-capture\n');
  expect(readFileSync(capture, 'utf8')).toBe('sonde-capture\n1\n\nsonde-capture\n2\n');
  expect(() => namedFile(capture, 10)('3\n', () => '')).toThrow(/limit/);
  writeFileSync(other, 'mine');
  expect(() => namedFile(other)('1\n', () => '')).toThrow(/not a capture/);
  expect(readFileSync(other, 'utf8')).toBe('mine');
});
