import {
  asObject,
  asString,
  type CatalogEntry,
  type CatalogList,
  isObject,
  type JsonObject,
  type ListKind,
} from '#shared/catalog.ts';
import { formatBytes, formatCount, plural } from '#shared/format.ts';
import { jsonAt, jsonValues } from '#shared/json-text.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { METHOD_NOT_FOUND } from '#shared/rpc-errors.ts';
import { couldNestTooDeeply, withinNestingLimit } from './nesting.ts';

export const LISTS: Record<ListKind, { method: string; capability: string; keyField: string; noun: string }> = {
  tools: { method: 'tools/list', capability: 'tools', keyField: 'name', noun: 'tool' },
  resources: { method: 'resources/list', capability: 'resources', keyField: 'uri', noun: 'resource' },
  resourceTemplates: {
    method: 'resources/templates/list',
    capability: 'resources',
    keyField: 'uriTemplate',
    noun: 'template',
  },
  prompts: { method: 'prompts/list', capability: 'prompts', keyField: 'name', noun: 'prompt' },
};

const MAX_PAGES = 10_000;
const MAX_LIST_BYTES = 256_000_000;
/** A tiny entry takes far more memory than its bytes. */
const MAX_ENTRIES = 500_000;

function toolFault({ inputSchema, outputSchema, annotations }: JsonObject): string | undefined {
  if (!isObject(inputSchema)) return 'It has no "inputSchema" object.';
  if (inputSchema.type !== 'object') return 'Its "inputSchema" must have "type": "object".';
  if (outputSchema !== undefined && !isObject(outputSchema)) return 'Its "outputSchema" must be an object.';
  return annotations === undefined || isObject(annotations) ? undefined : 'Its "annotations" must be an object.';
}

function entryFault(kind: ListKind, item: unknown): string | undefined {
  if (!isObject(item)) return 'It is not an object.';
  const missing = [LISTS[kind].keyField, 'name'].find((field) => typeof item[field] !== 'string' || item[field] === '');
  if (missing) return `It has no "${missing}".`;
  const notText = ['title', 'description'].find(
    (field) => item[field] !== undefined && typeof item[field] !== 'string',
  );
  if (notText) return `Its "${notText}" must be a string.`;
  return kind === 'tools' ? toolFault(item) : undefined;
}

function entriesOf(kind: ListKind, items: unknown[], reply: Reply, before: number): CatalogEntry[] {
  const { keyField, noun } = LISTS[kind];
  const array = jsonAt(reply.text, ['result', kind]) ?? '';
  return jsonValues(array).map((text, index) => {
    const item = asObject(items[index]);
    const { value, problem } = couldNestTooDeeply(text) ? withinNestingLimit(item) : { value: item };
    return {
      key: asString(value[keyField]) || `(${noun} ${before + index + 1})`,
      value,
      text,
      frameId: reply.responseFrameId ?? 0,
      problem: problem ?? entryFault(kind, items[index]),
    };
  });
}

function endlessProblem(method: string, why: string): Problem {
  return {
    code: 'endless-paging',
    message: `${method} never ends: ${why}.`,
    fix: 'Leave "nextCursor" out of the last page.',
  };
}

function tooLongProblem(method: string): Problem {
  return {
    code: 'list-too-long',
    message: `${method} has more than ${formatCount(MAX_ENTRIES)} entries, so Sonde stopped reading it.`,
    fix: 'List fewer, and offer the rest through a template or a search.',
  };
}

/** Reads every page. The SDK's own helpers would reject the whole list for one bad entry. */
export async function readList(
  kind: ListKind,
  request: (method: string, paramsText: string | undefined) => Promise<Reply>,
): Promise<CatalogList> {
  const { method } = LISTS[kind];
  const list: CatalogList = { entries: [], pages: 0 };
  const cursors = new Set<string>();
  let [cursor, firstText, bytes]: [string | undefined, string | undefined, number] = [undefined, undefined, 0];
  for (;;) {
    const reply = await request(method, cursor === undefined ? undefined : JSON.stringify({ cursor }));
    const items = reply.result?.[kind];
    if (!Array.isArray(items)) {
      // Templates are optional for a server with resources.
      if (kind === 'resourceTemplates' && reply.error?.code === METHOD_NOT_FOUND) return list;
      const fix = `Answer with {"${kind}": [...]}, also when there are none.`;
      return {
        ...list,
        problem: reply.problem ?? { code: 'invalid-list', message: `${method} returned no "${kind}" array.`, fix },
      };
    }
    if (list.entries.length + items.length > MAX_ENTRIES) return { ...list, problem: tooLongProblem(method) };
    const page = entriesOf(kind, items, reply, list.entries.length);
    cursor = asString(reply.result?.nextCursor);
    const isRepeat = cursor !== undefined && cursors.has(cursor);
    if (!isRepeat || page[0]?.text !== firstText) for (const entry of page) list.entries.push(entry);
    firstText = page[0]?.text;
    list.pages++;
    list.problem ??= reply.problem;
    bytes += reply.size;
    if (cursor === undefined) return list;
    if (isRepeat) return { ...list, problem: endlessProblem(method, 'it gave the same cursor twice') };
    if (list.pages >= MAX_PAGES || bytes > MAX_LIST_BYTES) {
      return {
        ...list,
        problem: endlessProblem(method, `Sonde stopped after ${plural(list.pages, 'page')} (${formatBytes(bytes)})`),
      };
    }
    cursors.add(cursor);
  }
}
