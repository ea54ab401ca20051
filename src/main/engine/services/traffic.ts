import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Handlers } from '#shared/contract/index.ts';
import { captureHeader, captureLine } from '#core/capture/format.ts';
import type { Engine } from '../engine.ts';
import { readFrame } from '../read-frame.ts';

const WRITE_CHARACTERS = 256_000;
/** Monaco wraps every line of its text at once, which stalls the window beyond about this size. */
const LARGE_FRAME_BYTES = 100_000;

export function service(engine: Engine): Handlers<'traffic'> {
  const { traffic, host } = engine;
  return {
    page: ({ filter, from, until, count }) => traffic.page(filter, from, until, count),
    frame({ id, reveal }) {
      const frame = readFrame(engine, id, reveal);
      return frame && frame.size > LARGE_FRAME_BYTES ? { ...frame, text: '', base64: undefined, isLarge: true } : frame;
    },
    copy: ({ id, reveal }) => host.copy(readFrame(engine, id, reveal)?.text ?? ''),
    sources: () => traffic.sources(),
    clear: (sourceId) => traffic.clear(sourceId),
    async export(filter) {
      const path = await host.pickSavePath('traffic.jsonl');
      if (!path) return null;
      let frames = 0;
      async function* chunks(): AsyncGenerator<string> {
        let chunk = captureHeader();
        for await (const frame of traffic.matching(filter)) {
          frames++;
          chunk += captureLine(frame.source.name, {
            ...frame,
            bytes: frame.base64 ? Buffer.from(frame.base64, 'base64') : undefined,
          });
          if (chunk.length < WRITE_CHARACTERS) continue;
          yield chunk;
          chunk = '';
        }
        yield chunk;
      }
      await pipeline(chunks, createWriteStream(path, { mode: 0o600 }));
      return { path, frames };
    },
  };
}
