import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEvents } from './bodies.ts';

const line = fc
  .uint8Array({ minLength: 1 })
  .map((bytes) => Buffer.from(bytes.map((byte) => (byte === 10 || byte === 13 ? 32 : byte))));

test('events keep their bytes, whatever the line ends and the chunking', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(line),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 40 }),
      async (payloads, end, size) => {
        const whole = Buffer.concat(
          payloads.flatMap((data) => [Buffer.from(`: hi${end}data: `), data, Buffer.from(end + end)]),
        );
        const chunks = Array.from({ length: Math.ceil(whole.length / size) }, (_, at) =>
          whole.subarray(at * size, (at + 1) * size),
        );
        const seen = [];
        const onEvent = ({ data }) => seen.push(Buffer.from(data));
        await readEvents({ body: Readable.from(chunks), http: { url: 'http://localhost/' } }, { onEvent });
        expect(seen).toEqual(payloads);
      },
    ),
  ));
