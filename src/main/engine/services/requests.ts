import { isObject } from '#shared/catalog.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import type { Engine } from '../engine.ts';
import { waitingRequests } from '../protocol/waiting-requests.ts';

export function service(engine: Engine): Handlers<'requests'> {
  const { byId, list } = engine.part(waitingRequests);
  return {
    waiting: list,
    params: (id) => byId.get(id)?.params ?? null,
    answer({ id, result }) {
      if (result !== null && !isObject(tryParseJson(result))) {
        const fix = 'Nothing was sent. Correct it, and send again.';
        throw new InputError({ code: 'invalid-answer', message: 'The answer is not a JSON object.', fix });
      }
      byId.get(id)?.answer(result);
    },
  };
}
