// A capture is JSON Lines: a header that carries the version, then one line for each frame.
import { asList, asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import { FRAME_KINDS, type Direction, type Frame, type FrameKind, type HttpExchange } from '#shared/frame.ts';
import type { Problem } from '#shared/problem.ts';

export const CAPTURE_FORMAT = 'sonde-capture';
export const CAPTURE_VERSION = 1;

/** What the tap knows about the session that it records. Secrets in it are references. */
export interface TapSession {
  id: string;
  server: string;
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** Known only in the later files of a long recording; the first has it in the handshake. */
  client?: string;
}

/** One line of a capture. Method, pairing and latency of JSON-RPC frames follow from the text, so they are not kept. */
export interface CapturedFrame extends Omit<Frame, 'id' | 'size'> {
  server: string;
  /** Tells apart taps that write to one file at the same time. */
  session?: string;
}

const MESSAGE_KINDS: readonly FrameKind[] = ['request', 'response', 'notification'];
const DIRECTIONS: readonly unknown[] = ['in', 'out', 'local'] satisfies Direction[];

/** A batch is none: each of its messages follows it as a frame of its own. */
export function isMessage({ kind }: { kind: FrameKind }): boolean {
  return MESSAGE_KINDS.includes(kind);
}

export function captureHeader(tap?: TapSession): string {
  return `${JSON.stringify({ format: CAPTURE_FORMAT, version: CAPTURE_VERSION, tap })}\n`;
}

/** The frame must be redacted already. */
export function captureLine(server: string, frame: Omit<Frame, 'id' | 'size'>, session?: string): string {
  const { time, direction, kind, text, bytes, http, method, subject, status, failed, finding } = frame;
  const redacted = text.includes('${secret:') || undefined;
  // The redactor works on the text, so the bytes of a redacted frame may still hold the secret.
  const body = bytes && !redacted ? { base64: Buffer.from(bytes).toString('base64') } : { text };
  const notes = isMessage(frame) ? undefined : { method, subject, status, failed, finding };
  return `${JSON.stringify({ time, server, session, direction, kind, ...body, redacted, http, ...notes })}\n`;
}

function textsOf(value: unknown): Record<string, string> {
  return Object.fromEntries(Object.entries(asObject(value)).map(([name, text]) => [name, asString(text) ?? '']));
}

function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined;
}

function httpOf(http: JsonObject): HttpExchange {
  return {
    method: asString(http.method) ?? '',
    url: asString(http.url) ?? '',
    requestHeaders: textsOf(http.requestHeaders),
    responseHeaders: textsOf(http.responseHeaders),
    status: asNumber(http.status),
    waitMs: asNumber(http.waitMs),
  };
}

function findingOf(finding: JsonObject): Problem {
  return { code: '', message: '', fix: '', ...textsOf(finding) };
}

/** Undefined where the line is no frame. Checked by hand, since it runs a million times on files from anyone. */
export function capturedFrameOf(line: JsonObject): CapturedFrame | undefined {
  const { server, direction, kind, base64 } = line;
  const time = asNumber(line.time);
  const bytes = typeof base64 === 'string' ? Buffer.from(base64, 'base64') : undefined;
  const text = bytes?.toString() ?? asString(line.text);
  if (time === undefined || text === undefined || typeof server !== 'string') return undefined;
  if (!DIRECTIONS.includes(direction) || !FRAME_KINDS.includes(kind as FrameKind)) return undefined;
  const frame: CapturedFrame = { time, server, direction: direction as Direction, kind: kind as FrameKind, text };
  if (bytes) frame.bytes = bytes;
  if (typeof line.session === 'string') frame.session = line.session;
  if (isObject(line.http)) frame.http = httpOf(line.http);
  if (isMessage(frame)) return frame;
  if (isObject(line.finding)) frame.finding = findingOf(line.finding);
  if (line.failed === true) frame.failed = true;
  for (const note of ['method', 'subject', 'status'] as const)
    if (typeof line[note] === 'string') frame[note] = line[note];
  return frame;
}

export function tapSessionOf({ tap }: JsonObject): TapSession | undefined {
  if (!isObject(tap)) return undefined;
  const { id = '', server = '', command = '', cwd = '', client } = textsOf(tap);
  const args = asList(tap.args).map((arg) => asString(arg) ?? '');
  return { id, server, command, args, cwd, env: textsOf(tap.env), client };
}
