import { asObject, type CatalogEntry } from '#shared/catalog.ts';
import { jsonAt, jsonObject } from '#shared/json-text.ts';
import type { Reply } from '#shared/reply.ts';
import { parseExact } from '#shared/schema/exact.ts';
import type { Validation } from '#shared/schema/validation.ts';
import type { Connection, RequestOptions } from '../connection/connection.ts';
import { validateValue } from '../schema/validate.ts';
import type { ToolCall } from './observation.ts';
import { takingTurns } from './pace.ts';
import { sampleArguments } from './sample-arguments.ts';
import { nestsTooDeeply } from './schema-nodes.ts';

/** Calls go one by one, so that each latency is the tool's own, but a slow one is waited for only this long. */
const TURN_MS = 500;

function isSafeToCall({ value, problem }: CatalogEntry): boolean {
  const { readOnlyHint, destructiveHint } = asObject(value.annotations);
  const needsTask = asObject(value.execution).taskSupport === 'required';
  return readOnlyHint === true && destructiveHint !== true && !needsTask && !problem && !nestsTooDeeply(value);
}

export async function validateOutput({ text }: CatalogEntry, reply: Reply): Promise<Validation | undefined> {
  const schemaText = jsonAt(text, ['outputSchema']);
  if (!schemaText || reply.outcome !== 'ok') return undefined;
  const output = jsonAt(reply.text, ['result', 'structuredContent']);
  return output
    ? validateValue(schemaText, output)
    : { valid: false, errors: [{ pointer: '', message: 'is missing' }] };
}

/** Calls each tool that says it is read-only, once, with arguments made from its schema. */
export function callReadOnlyTools(
  connection: Connection,
  tools: CatalogEntry[],
  options: RequestOptions,
): Promise<ToolCall[]> {
  // Under a shared name, the call could reach the twin that is not read-only.
  const unsafeNames = new Set(tools.filter((entry) => !isSafeToCall(entry)).map(({ key }) => key));
  const safe = tools.filter(({ key }) => !unsafeNames.has(key));
  const inTurn = takingTurns(1);
  const calls = safe.map(async (entry) => {
    const argumentsText = sampleArguments(asObject(asObject(parseExact(entry.text)).inputSchema));
    const params = jsonObject({ name: JSON.stringify(entry.key), arguments: argumentsText });
    const reply = await inTurn(TURN_MS, () => connection.request('tools/call', params, options));
    return { tool: entry.key, argumentsText, reply, validation: await validateOutput(entry, reply) };
  });
  return Promise.all(calls);
}
