import { callOf, type SavedRequest } from '#shared/collections/model.ts';
import { answerOf, assertionsFor } from '#shared/collections/save-as-test.ts';
import { escapeBraces } from '#shared/collections/variables.ts';
import { compactJson, jsonAt } from '#shared/json-text.ts';
import type { Exchange } from './exchanges.ts';

/** The exchange as a test that its own reply passes. Undefined for anything but a finished call, read or prompt. */
export function requestFrom({ server, method, paramsText, replyText }: Exchange): SavedRequest | undefined {
  const call = callOf(method, paramsText);
  if (!call) return undefined;
  const answer = answerOf(replyText);
  const resultType = jsonAt(answer.text, ['resultType']);
  // The answer to a round of questions, or a task's handle, is not the call's result.
  if ((resultType && resultType !== '"complete"') || jsonAt(paramsText, ['task'])) return undefined;
  return {
    name: call.target,
    server,
    kind: call.kind,
    target: escapeBraces(call.target),
    argumentsText: call.argumentsText && escapeBraces(compactJson(call.argumentsText)),
    expect: assertionsFor(answer),
    capture: [],
  };
}
