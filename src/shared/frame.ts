import type { Problem } from './problem.ts';

/** `out` goes to the server, `in` comes from it, and `local` is Sonde's own note, such as a start or an exit. */
export type Direction = 'in' | 'out' | 'local';

export const FRAME_KINDS = [
  'request',
  'response',
  'notification',
  /** A JSON array of messages. */
  'batch',
  /** Bytes on the protocol channel that are not JSON-RPC: log text on stdout, an HTML error page. */
  'noise',
  'stderr',
  /** An HTTP exchange that carries no JSON-RPC, such as a step of a sign-in. */
  'http',
  /** A message between an MCP App and its host. */
  'app',
  'event',
  /** Stands where frames were removed to keep within a size limit. */
  'gap',
] as const;
export type FrameKind = (typeof FRAME_KINDS)[number];

export interface HttpExchange {
  method: string;
  url: string;
  requestHeaders: Record<string, string>;
  status?: number;
  responseHeaders?: Record<string, string>;
  /** From sending the request to the response's headers. */
  waitMs?: number;
}

/** What a traffic row shows. */
export interface FrameSummary {
  /** Unique and rising, also across restarts. */
  id: number;
  /** Milliseconds since the epoch, with a fraction. */
  time: number;
  direction: Direction;
  kind: FrameKind;
  /** In bytes, as on the wire. */
  size: number;
  /** A response carries the method of its request. */
  method?: string;
  /** The tool, prompt or URI that it is about, or the start of a log line. */
  subject?: string;
  /** The JSON-RPC id as JSON text, so `7` and `"7"` differ. */
  rpcId?: string;
  /** `ok`, `tool error`, an error code or a log level. A request gets it from its response. */
  status?: string;
  failed?: boolean;
  latencyMs?: number;
  /** The id of the frame that this one answers, or is answered by. */
  pairId?: number;
  /** What is wrong with this frame. */
  finding?: Problem;
}

export interface Frame extends FrameSummary {
  /** Exactly as on the wire, without the line end. Lossy only where `bytes` is set. */
  text: string;
  /** Set only when the bytes are not valid UTF-8. */
  bytes?: Uint8Array;
  http?: HttpExchange;
}
