import { setTimeout as delay } from 'node:timers/promises';
import { asObject } from '#shared/catalog.ts';
import { jsonAt, jsonChildren, jsonValues, tryParseJson, withMembers } from '#shared/json-text.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import type { ClientFeatures } from './features.ts';

/** One exchange with the server. */
export type Send = (method: string, paramsText: string | undefined) => Promise<Reply>;

const MAX_ROUNDS = 50;
/** For a server that asks for nothing but to be called again. */
const PAUSE_MS = 250;
const URL_ELICITATION_REQUIRED = -32042;

const ENDLESS: Problem = {
  code: 'endless-input',
  message: `The server still asks for input after ${MAX_ROUNDS} rounds.`,
  fix: 'Have it read "inputResponses" and "requestState" from the repeated request.',
};

/** In 2025-11-25 an error can list pages to visit before the request may be repeated. Says whether all were accepted. */
async function visitPages({ error, text }: Reply, features: ClientFeatures, signal?: AbortSignal): Promise<boolean> {
  if (error?.code !== URL_ELICITATION_REQUIRED || !features.declared.has('url')) return false;
  const pages = jsonValues(jsonAt(text, ['error', 'data', 'elicitations']) ?? '[]');
  for (const params of pages) {
    const answer = await features.answer({ method: 'elicitation/create', params }, signal);
    if (asObject(tryParseJson(answer)).action !== 'accept') return false;
  }
  return pages.length > 0;
}

/** Sends a request, and repeats it with the answers for as long as the server asks for input. */
export function withRounds(send: Send, features: ClientFeatures, signal: AbortSignal | undefined): Send {
  return async (method, paramsText) => {
    let reply = await send(method, paramsText);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      let repeated = paramsText;
      if (reply.result?.resultType === 'input_required') {
        const requests = jsonAt(reply.text, ['result', 'inputRequests']) ?? '{}';
        const hasQuestions = jsonChildren(requests).length > 0;
        if (!hasQuestions) await delay(PAUSE_MS, undefined, { signal });
        repeated = withMembers(paramsText ?? '{}', {
          inputResponses: hasQuestions ? await features.answerAll(requests, signal) : undefined,
          requestState: jsonAt(reply.text, ['result', 'requestState']),
        });
      } else if (!(await visitPages(reply, features, signal))) return reply;
      reply = await send(method, repeated);
    }
    return reply.result?.resultType === 'input_required' ? { ...reply, outcome: 'broken', problem: ENDLESS } : reply;
  };
}
