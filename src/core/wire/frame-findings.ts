import { isObject, type JsonObject } from '#shared/catalog.ts';
import { MAX_CONTAINERS } from '#shared/json-text.ts';
import type { Problem } from '#shared/problem.ts';

const finding = (code: string, message: string, fix: string): Problem => ({ code, message, fix });

/** What the recorder can tell from the frames alone. */
export const FINDINGS = {
  stdoutNoise: finding(
    'stdout-noise',
    'The server wrote text to stdout that is not JSON-RPC.',
    'Log to stderr instead: console.error in JavaScript, file=sys.stderr in Python. Some clients disconnect on such lines.',
  ),
  notJsonRpc: finding(
    'not-json-rpc',
    'The reply is not a JSON-RPC message.',
    "Check that the URL is the server's MCP endpoint, and that no proxy or login page answers in its place.",
  ),
  invalidJson: finding(
    'invalid-json',
    'This looks like a message, but it is not valid JSON.',
    'Write each message whole, on one line, with a JSON encoder. NaN, Infinity and raw line breaks are not JSON.',
  ),
  tooDense: finding(
    'frame-too-dense',
    `This message has more than ${MAX_CONTAINERS / 1e6} million objects and arrays, so Sonde did not read it.`,
    'Return large data in pages, or as a resource link.',
  ),
  invalidUtf8: finding(
    'invalid-utf8',
    'These bytes are not valid UTF-8.',
    'Write UTF-8 whatever the locale is. For Python on Windows, set PYTHONUTF8=1.',
  ),
  joined: finding(
    'joined-frames',
    'This message shares its line with other output, so other clients cannot read it.',
    'End every message with a newline, and write nothing else to stdout.',
  ),
  unknownId: finding(
    'unknown-id',
    'No request with this id is waiting for an answer.',
    "Answer with the request's id unchanged, in the same JSON type.",
  ),
  answeredTwice: finding(
    'answered-twice',
    'This request has already been answered.',
    'Send one response to each request.',
  ),
};

const RESPONSE_KEYS = new Set(['jsonrpc', 'id', 'result', 'error']);

function responseFault(response: JsonObject): string | undefined {
  const { result, error } = response;
  if ((result === undefined) === (error === undefined)) return 'it must have either "result" or "error"';
  if (result !== undefined && !isObject(result)) return '"result" must be an object';
  if (error !== undefined && !(isObject(error) && Number.isInteger(error.code) && typeof error.message === 'string')) {
    return '"error" must have an integer "code" and a string "message"';
  }
  const extra = Object.keys(response).find((key) => !RESPONSE_KEYS.has(key));
  return extra === undefined ? undefined : `it has an extra top-level key, ${JSON.stringify(extra.slice(0, 60))}`;
}

function requestFault({ id, params }: JsonObject): string | undefined {
  if (id !== undefined && typeof id !== 'string' && typeof id !== 'number') return '"id" must be a string or a number';
  return params === undefined || isObject(params) ? undefined : '"params" must be an object';
}

export function envelopeFinding(message: JsonObject): Problem | undefined {
  const fault =
    message.jsonrpc === '2.0'
      ? (typeof message.method === 'string' ? requestFault : responseFault)(message)
      : '"jsonrpc" must be "2.0"';
  return fault === undefined
    ? undefined
    : finding(
        'invalid-message',
        `This is not a valid JSON-RPC message: ${fault}.`,
        'Correct it: strict clients drop such a message and then wait for ever.',
      );
}
