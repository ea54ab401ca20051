import { asObject, asString, isObject, type ServerIdentity } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import type { JsonObject } from '#shared/catalog.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { INTERNAL_ERROR, INVALID_PARAMS, INVALID_REQUEST, METHOD_NOT_FOUND, PARSE_ERROR } from '#shared/rpc-errors.ts';
import type { RecordedMessage } from '#core/wire/recorder.ts';

const ERROR_FIXES: Record<number, string> = {
  [PARSE_ERROR]: 'The server could not parse the request. Open it in the traffic to see what was sent.',
  [INVALID_REQUEST]: 'The server does not accept this as a request. Open it in the traffic to see what was sent.',
  [METHOD_NOT_FOUND]: 'The server does not have this method. Check its capabilities and protocol revision.',
  [INVALID_PARAMS]: 'Check the name and the arguments against the schema.',
  [INTERNAL_ERROR]: 'The server failed while handling it. Its stderr or logs should say why.',
  [-32021]:
    "Declare the capability: in the server's Settings in the window, or with --answer or --root in the command.",
};

const MISSING_RESULT_TYPE: Problem = {
  code: 'missing-result-type',
  message: 'The result has no "resultType", which revision 2026-07-28 requires.',
  fix: 'Add "resultType": "complete". Clients of that revision reject the result without it.',
};

/** The TypeScript SDKs report a handler's bad result under the code for bad arguments. */
const REFUSED_OWN_RESULT = /Invalid (?:tools\/call|task creation) result:/;
const OWN_RESULT_FIX =
  'The fault is in what the tool returned, not in the arguments. Return { content: [{ type: "text", text }] }, with text as a string.';

const LONG_MESSAGE_LENGTH = 300;

export function rpcErrorProblem({ code, message }: JsonObject): Problem {
  const text = asString(message)?.trim() ?? '';
  // Cut only between lines, since half a secret would not be redacted.
  const headline = text.length > LONG_MESSAGE_LENGTH ? text.replace(/[\r\n][^]*/, '') : text;
  const isCut = headline !== text;
  return {
    code: 'rpc-error',
    message: `The server answered with error ${String(code)}: ${headline}${isCut ? '…' : ''}`,
    fix: REFUSED_OWN_RESULT.test(headline)
      ? OWN_RESULT_FIX
      : (ERROR_FIXES[Number(code)] ?? "See the server's documentation for this code."),
    ...(isCut && { details: text }),
  };
}

export function replyOf({ frame, message }: RecordedMessage, era: ServerIdentity['era']): Omit<Reply, 'latencyMs'> {
  const { result, error } = asObject(message);
  const base = {
    text: frame.text,
    size: frame.size,
    responseFrameId: frame.id,
    result: isObject(result) ? result : undefined,
    error: isObject(error) ? error : undefined,
  };
  const fault = faultOf(frame, base.result, era);
  if (fault) return { ...base, outcome: 'broken', problem: fault };
  if (base.error) return { ...base, outcome: 'protocol-error', problem: rpcErrorProblem(base.error) };
  return { ...base, outcome: base.result?.isError === true ? 'tool-error' : 'ok' };
}

function faultOf(frame: Frame, result: JsonObject | undefined, era: ServerIdentity['era']): Problem | undefined {
  return (
    frame.finding ?? (era === 'modern' && result && result.resultType === undefined ? MISSING_RESULT_TYPE : undefined)
  );
}
