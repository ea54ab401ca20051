import { finished } from 'node:stream/promises';
import { createParser } from 'eventsource-parser';
import { type Problem, SondeError } from '#shared/problem.ts';
import { HeldBytes } from '../held-bytes.ts';
import { toWireData, type WireData } from '../line-splitter.ts';
import type { HttpReply } from './http-client.ts';
import { networkProblem } from './network-problems.ts';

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

/** Where one line ends and an empty one follows, whichever of CR, LF and CRLF ends them. */
const EVENT_ENDS = ['\n\n', '\n\r', '\r\r'];

/** Settles when the body ends, with the reason if it broke off. */
function ending({ body, http }: HttpReply): Promise<Problem | undefined> {
  return finished(body, { writable: false }).then(
    () => undefined,
    (error: unknown) => (error instanceof SondeError ? error.problem : networkProblem(error, new URL(http.url))),
  );
}

/** Collects a body's bytes. Past a limit it ends the body, and `refused` says why. */
function collector({ body }: HttpReply, maxBytes?: number): { held: HeldBytes; refused?: Body } {
  const collected: ReturnType<typeof collector> = {
    held: new HeldBytes((problem, start) => {
      collected.refused = { ...bodyOf(start), problem };
      body.removeAllListeners('data').destroy();
    }, maxBytes),
  };
  return collected;
}

function bodyOf(bytes: Buffer): Body {
  const data = toWireData(bytes);
  return { data, text: typeof data === 'string' ? data : bytes.toString() };
}

/** Never rejects, so that what did arrive can be shown. */
export async function readBody(reply: HttpReply, maxBytes?: number): Promise<Body> {
  const collected = collector(reply, maxBytes);
  reply.body.on('data', (chunk: Buffer) => collected.held.add(chunk));
  const problem = await ending(reply);
  return collected.refused ?? { ...collected.held.drain(bodyOf), problem };
}

/** How many of a chunk's bytes belong to events that it finishes. `before` is the byte that came before it. */
function finishedLength(chunk: Buffer, before: number): number {
  const last = Math.max(...EVENT_ENDS.map((end) => chunk.lastIndexOf(end)));
  if (last !== -1) return last + 2;
  return EVENT_ENDS.includes(String.fromCharCode(before, chunk[0] ?? 0)) ? 1 : 0;
}

/**
 * Reads server-sent events until the stream ends. They are parsed as Latin-1, which keeps every byte as it came.
 * The parser gets whole events only, since it holds an unfinished one of short lines in many times its size.
 */
export async function readEvents(reply: HttpReply, listener: StreamListener): Promise<Problem | undefined> {
  let hasEnded = false;
  const parser = createParser({
    onEvent: ({ id, event, data }) => {
      const exact = toWireData(Buffer.from(data, 'latin1'));
      if (hasEnded) listener.onUnfinished(exact);
      else listener.onEvent({ id, event, data: exact });
    },
    onRetry: listener.onRetry,
  });
  const collected = collector(reply);
  const parseHeld = (): void => {
    parser.feed(collected.held.drain((bytes) => bytes.toString('latin1')));
    // The parser holds a final CR back in case an LF follows. Further empty lines mean nothing.
    parser.feed('\n\n');
  };
  let lastByte = 0;
  reply.body.on('data', (chunk: Buffer) => {
    const length = finishedLength(chunk, lastByte);
    lastByte = chunk.at(-1) ?? lastByte;
    collected.held.add(chunk.subarray(0, length));
    if (length > 0) parseHeld();
    if (!collected.refused) collected.held.add(chunk.subarray(length));
  });
  const problem = await ending(reply);
  hasEnded = true;
  parseHeld();
  return collected.refused?.problem ?? problem;
}
