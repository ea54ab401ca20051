import { withTextLines } from '#shared/collections/json-match.ts';
import { callOf } from '#shared/collections/model.ts';
import { answerOf, errorMessageOf } from '#shared/collections/save-as-test.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { prettyJson, tryParseJson } from '#shared/json-text.ts';
import { InputError, SondeError } from '#shared/problem.ts';
import { SECRET_REFERENCE } from '#shared/secrets.ts';
import { callLine } from '#core/history/call-line.ts';
import { repeatCall } from '#core/history/repeat.ts';
import type { Engine } from '../engine.ts';

const MAX_COMPARED_CHARACTERS = 2_000_000;
const REPEAT_TIMEOUT_MS = 60_000;

export function service(engine: Engine): Handlers<'history'> {
  const { calls, servers, workspace, redactor, host } = engine;
  let repeating = new AbortController();

  return {
    search: ({ text, limit }) => calls.history().newest(limit, text),
    clear: () => calls.clear(),
    comparable(id) {
      const stored = calls.get(id);
      // An older reply is redacted and a live one is not, which must not show as a difference.
      const reply = redactor.redact(stored?.reply ?? '');
      const text =
        tryParseJson(reply) === undefined
          ? reply || (stored?.call.problem?.message ?? '')
          : prettyJson(answerOf(reply).text);
      return {
        text: withTextLines(text.slice(0, MAX_COMPARED_CHARACTERS)),
        isCut: text.length > MAX_COMPARED_CHARACTERS,
      };
    },
    async copyCommand({ serverId, method, params }) {
      const call = callOf(method, redactor.redact(await calls.withVariables(params, method)));
      if (!call)
        throw new InputError({
          code: 'no-command',
          message: `The command has no verb for ${method}.`,
          fix: 'Copy the frame from Traffic instead.',
        });
      await host.copy(
        callLine(call, await workspace.server(serverId), process.platform === 'win32' ? 'powershell' : 'posix'),
      );
      return [...new Set((call.target + call.argumentsText).match(SECRET_REFERENCE))];
    },
    async repeat({ serverId, method, params, count, concurrency }) {
      repeating.abort();
      const stop = (repeating = new AbortController());
      const connection = servers.connection(serverId);
      const expanded = await calls.expand(params, method);
      const send = async (): Promise<{ latencyMs: number; error?: string }> => {
        // A signal of its own, since listeners would pile up on a shared one.
        const reply = await connection.request(method, expanded, {
          signal: AbortSignal.any([stop.signal]),
          timeoutMs: REPEAT_TIMEOUT_MS,
        });
        const { latencyMs, outcome, problem, text } = reply;
        if (!text && problem) throw new SondeError(redactor.redactValue(problem));
        return {
          latencyMs,
          error: outcome === 'ok' ? undefined : redactor.redact(problem?.message ?? errorMessageOf(answerOf(text))),
        };
      };
      return repeatCall(send, {
        count,
        concurrency,
        signal: stop.signal,
        onProgress: (report) => engine.emit('history.repeating', report),
      });
    },
    stopRepeat: () => repeating.abort(),
  };
}
