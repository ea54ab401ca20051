import { asObject, asString } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import { tryParseJson } from '#shared/json-text.ts';

const MAX_NAME = 60;

/** The name that a client gives itself: in `initialize`, or from 2026-07-28 on in every request. */
export function clientNameIn({
  direction,
  kind,
  text,
}: Pick<Frame, 'direction' | 'kind' | 'text'>): string | undefined {
  if (direction !== 'out' || kind !== 'request' || !text.includes('clientInfo')) return undefined;
  const params = asObject(asObject(tryParseJson(text)).params);
  const { title, name } = asObject(params.clientInfo ?? asObject(params._meta)['io.modelcontextprotocol/clientInfo']);
  return (asString(title) || asString(name))?.slice(0, MAX_NAME);
}
