import { isObject, type JsonObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';

export function parseParams(paramsText = '{}'): JsonObject {
  const written = tryParseJson(paramsText);
  if (isObject(written)) return written;
  throw new InputError({
    code: 'invalid-params',
    message: 'The params are not a JSON object.',
    fix: 'Write them as {"name": value}.',
  });
}
