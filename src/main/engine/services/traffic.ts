import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Handlers } from '#shared/contract/index.ts';
import type { StoredFrame } from '#shared/contract/traffic.ts';
import { captureHeader, captureLine } from '#core/capture/format.ts';
import type { Engine } from '../engine.ts';

const WRITE_CHARACTERS = 256_000;

export function service({ traffic, redactor, host }: Engine): Handlers<'traffic'> {
  function frameOf({ id, reveal }: { id: number; reveal: boolean }): StoredFrame | null {
    const frame = traffic.frame(id);
    if (!frame || !reveal) return frame ?? null;
    const http = frame.http && JSON.parse(redactor.reveal(JSON.stringify(frame.http), 'json').text);
    return { ...frame, http, text: redactor.reveal(frame.text, /^\s*[[{]/.test(frame.text) ? 'json' : 'text').text };
  }

  return {
    page: ({ filter, from, until, count }) => traffic.page(filter, from, until, count),
    frame: frameOf,
    copy: (which) => host.copy(frameOf(which)?.text ?? ''),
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
