import type { Frame } from '#shared/frame.ts';
import type { Problem } from '#shared/problem.ts';

interface FrameFault {
  problem: Problem;
  /** Of the first frame that had it. */
  frameId: number;
  text: string;
  count: number;
}

const MAX_KEPT_TEXT = 100_000;

/** Stands for every way in which a request can be cut off, such as a reset or a stream that ends early. */
export const CUT_OFF = 'cut-off';
const REFUSAL = /^(?:http-|auth-|forbidden|rate-limited|no-answer|redirect-)/;

function statusFault({ http, kind, failed, method }: Frame): Problem | undefined {
  // An older server may turn the probe for the newest revision away as it likes.
  if (http?.status === undefined || (method === 'server/discover' && kind === 'http')) return undefined;
  const message = `The server answered ${method ?? `a ${http.method}`} with HTTP ${http.status}.`;
  if (http.method === 'POST' && (http.status >= 500 || (kind === 'response' && !failed && http.status !== 200))) {
    return { code: 'http-status', message, fix: 'Send a result with 200, and report a failure as a JSON-RPC error.' };
  }
  const isMisaccepted =
    kind === 'http' &&
    method === 'notifications/initialized' &&
    http.status >= 200 &&
    http.status < 300 &&
    http.status !== 202;
  return isMisaccepted
    ? { code: 'http-accepted', message, fix: 'Accept a notification with 202 and no body.' }
    : undefined;
}

/** What is wrong in a server's frames, by code. Only the first of each kind is kept. */
export type FrameFaults = Map<string, FrameFault>;

/** Returns whether the frame showed a new kind of fault. */
export function noteFaults(faults: FrameFaults, frame: Frame): boolean {
  if (frame.direction === 'out' || frame.kind === 'app' || (!frame.finding && !frame.http)) return false;
  const kinds = faults.size;
  for (const problem of [frame.finding, statusFault(frame)]) {
    if (!problem) continue;
    const code = frame.direction === 'local' && !REFUSAL.test(problem.code) ? CUT_OFF : problem.code;
    const known = faults.get(code);
    const text = frame.text.length > MAX_KEPT_TEXT || frame.text === problem.message ? '' : frame.text;
    if (known) known.count++;
    else faults.set(code, { problem, frameId: frame.id, text, count: 1 });
  }
  return faults.size > kinds;
}
