import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/servers.ts';
import { captureHeader, captureLine } from './format.ts';
import { readCapture } from './reader.ts';

const SAMPLE = join(import.meta.dirname, 'fixtures/version-1.jsonl');
const sample = readFileSync(SAMPLE, 'utf8');

async function read(content: string | Buffer, options = {}) {
  const path = join(scratchFolder(), 'capture.jsonl');
  writeFileSync(path, content);
  const batches = [];
  for await (const batch of readCapture(path, options)) batches.push(batch);
  return {
    frames: batches.flatMap((batch) => batch.frames),
    damaged: batches.reduce((sum, batch) => sum + batch.damaged, 0),
    offset: batches.at(-1)?.offset,
  };
}

test('opens the version 1 sample', async () => {
  const { frames, damaged } = await read(sample);
  expect(frames.map((frame) => frame.kind)).toEqual(['request', 'response', 'noise', 'request', 'response']);
  expect(frames[2].bytes).toEqual(Buffer.from('café', 'latin1'));
  expect(frames[4].text).toContain('9007199254740993,"price":1.0');
  expect(damaged).toBe(0);
});

test('any text and any bytes come back as written', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), fc.uint8Array(), async (text, bytes) => {
      const frame = { time: 1.5, direction: 'in', kind: 'noise', text } as const;
      const { frames } = await read(captureHeader() + captureLine('a', frame) + captureLine('a', { ...frame, bytes }));
      expect(frames[0]).toEqual({ ...frame, server: 'a' });
      expect(frames[1].bytes).toEqual(Buffer.from(bytes));
    }),
    { numRuns: 40 },
  ));

test('the bytes of a redacted frame are not written', () => {
  const line = captureLine('a', {
    time: 1,
    direction: 'in',
    kind: 'stderr',
    text: '${secret:KEY}',
    bytes: Buffer.from('hunter22'),
  });
  expect(JSON.parse(line)).toEqual({
    time: 1,
    server: 'a',
    direction: 'in',
    kind: 'stderr',
    text: '${secret:KEY}',
    redacted: true,
  });
});

test('a byte order mark, CRLF, blank lines and a missing last line end change nothing', async () => {
  const saved = `\uFEFF${sample.replaceAll('\n', '\r\n\r\n').trimEnd()}`;
  expect((await read(saved)).frames).toEqual((await read(sample)).frames);
});

test('a line cut short is counted, or awaited while the file grows', async () => {
  const cut = `${sample}{"time":17`;
  expect(await read(cut)).toMatchObject({ frames: { length: 5 }, damaged: 1 });
  expect(await read(cut, { growing: true })).toMatchObject({ damaged: 0, offset: sample.length });
});

test.each([
  ['', /empty/],
  [sample.replaceAll('\n', '\r'), /carriage return/],
  [`\`\`\`json\n${sample}\`\`\``, /code fence/],
  [`// exported\n${sample}`, /comment/],
  [`[${sample.trim().replaceAll('\n', ',\n')}]`, /JSON array/],
  ['{\n  "format": "sonde-capture",\n  "version": 1\n}\n', /indented JSON/],
  ['{"mcpServers":{}}', /first line/],
  [Buffer.from(`\uFEFF${sample}`, 'utf16le'), /UTF-16/],
  ['{"format":"sonde-capture","version":2}\n', /newer version/],
])('refuses what it cannot read, and says why (%#)', (content, reason) =>
  expect(read(content)).rejects.toThrow(reason),
);
