import { asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';

const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
/** The param that `Mcp-Name` repeats, for the methods that have one. */
const NAME_PARAMS: [method: RegExp, param: string][] = [
  [/^(?:tools\/call|prompts\/get|events\/(?:poll|stream|subscribe|unsubscribe))$/, 'name'],
  [/^resources\/read$/, 'uri'],
  [/^tasks\/(?:get|update|cancel)$/, 'taskId'],
];

function headerValue(text: string): string {
  const isPlain = /^[\x20-\x7e]+$/.test(text) && text === text.trim() && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}

/** The `Mcp-Param-*` headers that a tool's schema asks for. `Client` adds these to its own calls. */
export function paramHeaders(schema: unknown, value: unknown): Record<string, string> {
  const { properties, 'x-mcp-header': mark } = asObject(schema);
  if (isObject(value) && isObject(properties))
    return Object.assign({}, ...Object.entries(value).map(([name, item]) => paramHeaders(properties[name], item)));
  const isMarked = typeof mark === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(mark);
  return isMarked && typeof value !== 'object' && value !== undefined
    ? { [`mcp-param-${mark}`]: headerValue(String(value)) }
    : {};
}

/** The headers in which revision 2026-07-28 repeats parts of a message. An older message has none. */
export function mirroredHeaders({ method, params }: JsonObject): Record<string, string> {
  const version = asString(asObject(asObject(params)._meta)[VERSION_KEY]);
  if (version === undefined || typeof method !== 'string') return {};
  const param = NAME_PARAMS.find(([pattern]) => pattern.test(method))?.[1];
  const name = param && asString(asObject(params)[param]);
  return {
    'mcp-protocol-version': version,
    'mcp-method': headerValue(method),
    ...(name !== undefined && { 'mcp-name': headerValue(name) }),
  };
}
