import { finished } from 'node:stream/promises';
import { createParser } from 'eventsource-parser';
import { type Problem, SondeError } from '#shared/problem.ts';
import { MAX_FRAME_BYTES, toWireData, type WireData } from '../line-splitter.ts';
import type { HttpReply } from './http-client.ts';
import { networkProblem } from './network-problems.ts';
import { BODY_TOO_LARGE } from './status-problems.ts';

export interface Body {
  data: WireData;
  text: string;
  /** Why it is not whole. */
  problem?: Problem;
}

export interface StreamEvent {
  id?: string;
  event?: string;
  data: WireData;
}

interface StreamListener {
  onEvent(event: StreamEvent): void;
  onRetry(delayMs: number): void;
  /** The event that the stream ended in. */
  onUnfinished(data: WireData): void;
}

const KEPT_OF_OVERSIZED = 4096;

/** Settles when the body ends, with the reason if it broke off. */
function ending({ body, http }: HttpReply): Promise<Problem | undefined> {
  return finished(body, { writable: false }).then(
    () => undefined,
    (error: unknown) => (error instanceof SondeError ? error.problem : networkProblem(error, new URL(http.url))),
  );
}

/** Never rejects, so that what did arrive can be shown. */
export async function readBody(reply: HttpReply, maxBytes = MAX_FRAME_BYTES): Promise<Body> {
  const chunks: Buffer[] = [];
  let size = 0;
  reply.body.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) reply.body.destroy(new SondeError(BODY_TOO_LARGE));
  });
  const problem = await ending(reply);
  const bytes = Buffer.concat(chunks, size > maxBytes ? KEPT_OF_OVERSIZED : size);
  const data = toWireData(bytes);
  return {
    data,
    text: typeof data === 'string' ? data : bytes.toString(),
    problem: size > maxBytes ? BODY_TOO_LARGE : problem,
  };
}

/** Reads server-sent events until the stream ends. They are parsed as Latin-1, which keeps every byte as it came. */
export async function readEvents(reply: HttpReply, listener: StreamListener): Promise<Problem | undefined> {
  let hasEnded = false;
  let isTooLarge = false;
  const parser = createParser({
    maxBufferSize: MAX_FRAME_BYTES,
    onEvent: ({ id, event, data }) => {
      const exact = toWireData(Buffer.from(data, 'latin1'));
      if (hasEnded) listener.onUnfinished(exact);
      else listener.onEvent({ id, event, data: exact });
    },
    onRetry: listener.onRetry,
    onError: ({ type }) => {
      isTooLarge ||= type === 'max-buffer-size-exceeded';
      if (isTooLarge) reply.body.destroy();
    },
  });
  let endsInCr = false;
  reply.body.on('data', (chunk: Buffer) => {
    // The parser holds a final CR back in case an LF follows, which would delay an event that ends in bare CRs.
    const text = chunk.toString('latin1', endsInCr && chunk[0] === 0x0a ? 1 : 0);
    endsInCr = text.endsWith('\r');
    if (!isTooLarge) parser.feed(endsInCr ? `${text}\n` : text);
  });
  const problem = await ending(reply);
  if (isTooLarge) return BODY_TOO_LARGE;
  hasEnded = true;
  parser.feed('\n\n');
  return problem;
}
