import { INVALID_PARAMS } from '#shared/rpc-errors.ts';
import type { ToolCall } from '../observation.ts';
import { clause, evidenceOf, onTrial, type Check, type Hit } from './check.ts';

const eachCall = (find: (call: ToolCall) => Hit | undefined): Check['run'] =>
  onTrial(({ calls }) =>
    calls?.flatMap((call) => {
      const hit = find(call);
      return hit ? [{ tool: call.tool, ...evidenceOf(call.reply), ...hit }] : [];
    }),
  );

export const OUTPUT_CHECK: Check = {
  id: 'output-mismatch',
  title: 'Results fit their output schemas',
  severity: 'error',
  points: 10,
  most: 20,
  fix: 'Return "structuredContent" that fits the output schema, or correct the schema. Clients fail the call otherwise.',
  spec: clause('server/tools#output-schema'),
  run: eachCall(({ validation }) => {
    const [error] = validation && 'errors' in validation ? validation.errors : [];
    const message = `Its result does not fit its output schema: structuredContent${error?.pointer} ${error?.message}.`;
    // The result is the user's data, so the report does not quote it.
    return error && { message, excerpt: undefined };
  }),
};

export const CALL_CHECK: Check = {
  id: 'call-failed',
  title: 'Read-only tools answer a call',
  severity: 'warning',
  // A call that fails hides its output, so it costs what a wrong output would.
  points: 10,
  most: 20,
  fix: 'Answer every call, and report a failure as a result with "isError".',
  spec: clause('server/tools#error-handling'),
  run: eachCall(({ reply, argumentsText }) => {
    if (reply.outcome === 'ok') return undefined;
    if (reply.outcome !== 'tool-error' && reply.error?.code !== INVALID_PARAMS) {
      return { message: `Calling it with ${argumentsText} failed. ${reply.problem?.message}` };
    }
    const fix = 'That may be right. To have its output checked, give its inputs "examples" or defaults that work.';
    return { message: `It refused the made-up arguments ${argumentsText}.`, severity: 'info', points: 0, fix };
  }),
};
