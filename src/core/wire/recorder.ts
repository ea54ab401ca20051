import { asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import { plural } from '#shared/format.ts';
import type { Direction, Frame, FrameKind, HttpExchange } from '#shared/frame.ts';
import { isTooDense, jsonAt, jsonValues, tryParseJson } from '#shared/json-text.ts';
import { envelopeFinding, FINDINGS } from './frame-findings.ts';
import type { WireData } from './line-splitter.ts';

export interface RecordedMessage {
  frame: Frame;
  /** Parsed, so large numbers are rounded; `frame.text` is exact. Absent for noise. */
  message?: JsonObject;
}

export interface FrameContext {
  http?: HttpExchange;
  /** For frames read back from a recording. */
  time?: number;
}

type Asked = Pick<Frame, 'id' | 'time' | 'method' | 'subject'> & { answered?: boolean };

/** Requests remembered for pairing. Older ones are forgotten, so that memory stays flat. */
const MAX_REMEMBERED = 20_000;
const LISTED = { tools: 'tool', resources: 'resource', resourceTemplates: 'template', prompts: 'prompt' };
const ERROR_LEVELS = new Set(['error', 'critical', 'alert', 'emergency']);

let lastFrameId = 0;

/** Based on the clock, so that ids keep rising across restarts with no database at hand. */
function nextFrameId(now: number): number {
  return (lastFrameId = Math.max(lastFrameId + 1, Math.floor(now * 1000)));
}

/** Keeps new ids above stored ones, even after the clock was set back. */
export function continueFrameIdsAfter(id: number): void {
  lastFrameId = Math.max(lastFrameId, id);
}

/** Long texts give no subject of their own: a secret cut in half could not be redacted. */
const shortText = (value: unknown): string | undefined =>
  typeof value === 'string' && value.length <= 2000 ? value : undefined;

const isMessage = (value: unknown): value is JsonObject =>
  isObject(value) &&
  (typeof value.method === 'string'
    ? 'jsonrpc' in value || 'id' in value
    : 'jsonrpc' in value || ('id' in value && ('result' in value || 'error' in value)));

function idText(message: JsonObject, text: string): string | undefined {
  const { id } = message;
  if (id === undefined) return undefined;
  return typeof id === 'string' || Number.isSafeInteger(id) ? JSON.stringify(id) : jsonAt(text, ['id'])?.slice(0, 200);
}

function responseStatus({ result, error }: JsonObject): { status: string; failed: boolean } {
  const { code } = asObject(error);
  if (error !== undefined && error !== null)
    return { status: typeof code === 'number' ? String(code) : 'error', failed: true };
  const body = asObject(result);
  if (body.isError === true) return { status: 'tool error', failed: true };
  if (body.resultType === 'input_required') return { status: 'needs input', failed: false };
  for (const [key, noun] of Object.entries(LISTED)) {
    const items = body[key];
    if (Array.isArray(items)) return { status: plural(items.length, noun), failed: false };
  }
  return { status: 'ok', failed: false };
}

/** Turns one conversation's raw data into frames: classifies each, pairs responses with requests, and notes faults. */
export class Recorder {
  readonly #onFrame: (frame: Frame) => void;
  readonly #asked = { in: new Map<string, Asked>(), out: new Map<string, Asked>() };

  constructor(onFrame: (frame: Frame) => void) {
    this.#onFrame = onFrame;
  }

  /** Records one line, body or event of the protocol channel. A batch or a joined line gives several messages. */
  record(direction: 'in' | 'out', data: WireData, context: FrameContext = {}): RecordedMessage[] {
    const frame = newFrame(direction, 'noise', data, context);
    const value = tryParseJson(frame.text);
    if (isMessage(value)) return [this.#emitMessage(frame, value)];
    if (Array.isArray(value) && value.some(isMessage)) {
      this.#onFrame(Object.assign(frame, { kind: 'batch', subject: plural(value.length, 'message') }));
      return this.#emitParts(frame, frame.text, context);
    }
    const looksLikeMessage = value === undefined && /"jsonrpc"|^\s*\{\s*$/.test(frame.text);
    const isDense = value === undefined && isTooDense(frame.text);
    const joined = looksLikeMessage && !isDense ? `[${frame.text.slice(frame.text.indexOf('{'))}]` : '[]';
    const isJoined = jsonValues(joined).some((part) => isMessage(tryParseJson(part)));
    if (isDense) frame.finding = FINDINGS.tooDense;
    else if (isJoined) frame.finding ??= FINDINGS.joined;
    else if (looksLikeMessage) frame.finding ??= FINDINGS.invalidJson;
    else frame.finding ??= context.http || direction === 'out' ? FINDINGS.notJsonRpc : FINDINGS.stdoutNoise;
    frame.failed = true;
    if (looksLikeMessage && !isJoined) this.#pairUnreadable(frame);
    this.#onFrame(frame);
    return isJoined ? this.#emitParts(frame, joined, context) : [{ frame }];
  }

  /** Records what is not part of the protocol: stderr, a start or an exit, a bare HTTP exchange. */
  note(direction: Direction, kind: FrameKind, data: WireData, fields: Partial<Frame> = {}): Frame {
    const frame = Object.assign(newFrame(direction, kind, data, fields), fields);
    this.#onFrame(frame);
    return frame;
  }

  #emitParts(whole: Frame, arrayText: string, context: FrameContext): RecordedMessage[] {
    return jsonValues(arrayText).flatMap((text) => {
      const value = tryParseJson(text);
      return isMessage(value) ? [this.#emitMessage(newFrame(whole.direction, 'noise', text, context), value)] : [];
    });
  }

  #emitMessage(frame: Frame, message: JsonObject): RecordedMessage {
    frame.rpcId = idText(message, frame.text);
    frame.finding ??= envelopeFinding(message);
    if (typeof message.method === 'string') this.#describeCall(frame, message.method, asObject(message.params));
    else {
      Object.assign(
        frame,
        { kind: 'response' },
        frame.finding ? { status: 'invalid', failed: true } : responseStatus(message),
      );
      // An error about an unreadable request rightly has no id.
      if (message.id !== undefined && message.id !== null) this.#pair(frame);
    }
    if (frame.finding) frame.failed = true;
    this.#onFrame(frame);
    return { frame, message };
  }

  #describeCall(frame: Frame, method: string, params: JsonObject): void {
    frame.kind = frame.rpcId === undefined ? 'notification' : 'request';
    frame.method = shortText(method) ?? '(long name)';
    frame.subject = shortText(params.name ?? params.uri ?? params.data ?? params.message);
    if (method === 'notifications/message') {
      frame.status = shortText(params.level);
      frame.failed = ERROR_LEVELS.has(asString(params.level) ?? '');
    }
    if (frame.rpcId === undefined) return;
    const asked = this.#asked[frame.direction === 'in' ? 'in' : 'out'];
    asked.delete(frame.rpcId);
    asked.set(frame.rpcId, { id: frame.id, time: frame.time, method: frame.method, subject: frame.subject });
    if (asked.size > MAX_REMEMBERED) {
      for (const key of [...asked.keys()].slice(0, MAX_REMEMBERED / 2)) asked.delete(key);
    }
  }

  #requestFor(frame: Frame, rpcId = ''): Asked | undefined {
    return this.#asked[frame.direction === 'in' ? 'out' : 'in'].get(rpcId);
  }

  #pair(frame: Frame): void {
    const exact = this.#requestFor(frame, frame.rpcId);
    // `"7"` for 7 is a fault, but it is still plain which request was meant.
    const request = exact ?? this.#requestFor(frame, frame.rpcId?.replaceAll('"', ''));
    if (!exact) frame.finding ??= FINDINGS.unknownId;
    if (!request) return;
    frame.method = request.method;
    frame.subject = request.subject;
    if (request.answered) frame.finding ??= FINDINGS.answeredTwice;
    else Object.assign(frame, { pairId: request.id, latencyMs: frame.time - request.time });
    request.answered = true;
  }

  /** A reply that does not parse usually still shows its id, which spares its caller an endless wait. */
  #pairUnreadable(frame: Frame): void {
    const rpcId =
      /^\s*\{(?:\s*"jsonrpc"\s*:\s*"2.0"\s*,)?\s*"id"\s*:\s*(\d+)\s*,(?!\s*"method")/.exec(frame.text)?.[1] ??
      /"id"\s*:\s*(\d+)\s*\}\s*$/.exec(frame.text.slice(-60))?.[1];
    const request = this.#requestFor(frame, rpcId);
    if (request && !request.answered) this.#pair(Object.assign(frame, { rpcId, status: 'invalid' }));
  }
}

function newFrame(direction: Direction, kind: FrameKind, data: WireData, { http, time }: FrameContext): Frame {
  const now = performance.timeOrigin + performance.now();
  const isText = typeof data === 'string';
  const text = isText ? data : Buffer.from(data).toString();
  const frame: Frame = {
    id: nextFrameId(now),
    time: time ?? now,
    direction,
    kind,
    size: Buffer.byteLength(data),
    text,
  };
  if (http) frame.http = http;
  if (!isText) frame.bytes = data;
  if (!isText && kind === 'noise') frame.finding = FINDINGS.invalidUtf8;
  return frame;
}
