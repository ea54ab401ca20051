import type { JsonObject } from './catalog.ts';
import type { Problem } from './problem.ts';

/**
 * `tool-error` is a result with `isError`. `protocol-error` is a JSON-RPC error. `broken` is a reply that breaks the
 * protocol, shown all the same. `failed` and `cancelled` have no reply.
 */
export type Outcome = 'ok' | 'tool-error' | 'protocol-error' | 'broken' | 'failed' | 'cancelled';

export interface ReplySummary {
  outcome: Outcome;
  /** From the first byte sent to the last received, over all rounds of input. */
  latencyMs: number;
  /** Of the response frame, in bytes. */
  size: number;
  requestFrameId?: number;
  responseFrameId?: number;
  /** Set for every outcome but `ok` and `tool-error`. */
  problem?: Problem;
}

export interface Reply extends ReplySummary {
  /** The whole response frame exactly as received; empty when there was none. */
  text: string;
  /** Parsed, so large numbers are rounded. For exact values use `jsonAt(text, ['result'])`. */
  result?: JsonObject;
  error?: JsonObject;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
  /** Set when this reports the state of the call's task, which has no figures. */
  task?: { id: string; status: string };
}
