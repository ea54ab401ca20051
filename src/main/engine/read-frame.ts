import type { StoredFrame } from '#shared/contract/traffic.ts';
import type { Engine } from './engine.ts';

/** A stored frame, whole. With `reveal`, the secrets that are still known stand in it again. */
export function readFrame({ traffic, redactor }: Engine, id: number, reveal: boolean): StoredFrame | null {
  const frame = traffic.frame(id);
  if (!frame || !reveal) return frame ?? null;
  const http = frame.http && JSON.parse(redactor.reveal(JSON.stringify(frame.http), 'json').text);
  return { ...frame, http, text: redactor.reveal(frame.text, /^\s*[[{]/.test(frame.text) ? 'json' : 'text').text };
}
