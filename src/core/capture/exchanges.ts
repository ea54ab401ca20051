import type { Frame } from '#shared/frame.ts';
import { jsonAt } from '#shared/json-text.ts';
import { Recorder } from '../wire/recorder.ts';
import { type CapturedFrame, isMessage } from './format.ts';

/** Gives captured frames their ids, methods, pairing and findings again, just as if they were on the wire now. */
export class Replayer {
  readonly #recorders = new Map<string, Recorder>();
  #frames: Frame[] = [];

  replay(captured: CapturedFrame): Frame[] {
    const { server, session = '', direction, kind, text, bytes, time, http } = captured;
    const key = session + server;
    const recorder = this.#recorders.get(key) ?? new Recorder((frame) => this.#frames.push(frame));
    this.#recorders.set(key, recorder);
    this.#frames = [];
    if (direction !== 'local' && isMessage(captured)) recorder.record(direction, bytes ?? text, { time, http });
    else {
      const { method, subject, status, failed, finding } = captured;
      recorder.note(direction, kind, bytes ?? text, { time, http, method, subject, status, failed, finding });
    }
    return this.#frames;
  }
}

/** A client's request with the server's answer, both as exact text. */
export interface Exchange {
  server: string;
  method: string;
  paramsText: string;
  replyText: string;
}

/** Finds what clients asked and servers answered. Feed it frames in order. */
export class ExchangeFinder {
  readonly #waiting = new Map<number, string>();

  add(server: string, { id, kind, direction, method, pairId = -1, text }: Frame): Exchange | undefined {
    if (kind === 'request' && direction === 'out') this.#waiting.set(id, text);
    const request = kind === 'response' ? this.#waiting.get(pairId) : undefined;
    if (request === undefined || method === undefined) return undefined;
    this.#waiting.delete(pairId);
    return { server, method, paramsText: jsonAt(request, ['params']) ?? '{}', replyText: text };
  }
}
