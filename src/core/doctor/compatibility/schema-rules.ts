import { asList, asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import { refTarget } from '#shared/schema/refs.ts';
import { schemaNodes, stringsOf, type SchemaNode } from '../schema-nodes.ts';
import type { ToolFacts } from '../tool-facts.ts';
import { github, OLDER_SDK_CLIENTS, SOURCES, type Rule } from './rule.ts';

type Test = (schema: JsonObject) => boolean;

const has =
  (...keywords: string[]): Test =>
  (schema) =>
    keywords.some((keyword) => schema[keyword] !== undefined);
const atRoot = (test: Test) => (tool: ToolFacts) => test(tool.input.root);
const anywhere = (test: Test) => (tool: ToolFacts) => tool.input.nodes.some(({ schema }) => test(schema));

const VSCODE_SKIPS = new Set([
  '$defs',
  'definitions',
  'prefixItems',
  'additionalItems',
  'propertyNames',
  'dependentSchemas',
]);
const vscodeVisits = ({ keyword = '', parent }: SchemaNode): boolean =>
  !parent || (!VSCODE_SKIPS.has(keyword) && vscodeVisits(parent));
const whereVscodeLooks = (test: Test) => (tool: ToolFacts) =>
  tool.input.nodes.some((node) => test(node.schema) && vscodeVisits(node));

const isTuple: Test = ({ items }) => Array.isArray(items);
const hasNonTextEnum: Test = (schema) =>
  asList(schema.enum).some((value) => ['number', 'boolean'].includes(typeof value));

/** A reference that Zed cannot inline: unresolved, not to a top-level definition, or part of a cycle. */
function hasAwkwardRef({ input: { root, nodes } }: ToolFacts): boolean {
  const refs = nodes.map(({ schema }) => schema).filter(has('$ref'));
  const isPlain: Test = (ref) =>
    /^#\/(?:\$defs|definitions)\/[^/]+$/.test(asString(ref.$ref) ?? '') && isObject(refTarget(ref, root));
  if (!refs.every(isPlain)) return true;
  const uses = (target: unknown): unknown[] => schemaNodes(target).map(({ schema }) => refTarget(schema, root));
  const waiting = new Map(
    [...new Set(refs.map((ref) => refTarget(ref, root)))].map((target) => [target, uses(target)]),
  );
  // Definitions that use no other are struck off until only cycles are left.
  for (let size = Infinity; waiting.size < size;) {
    size = waiting.size;
    for (const [target, used] of waiting) if (!used.some((each) => waiting.has(each))) waiting.delete(target);
  }
  return waiting.size > 0;
}

const CODEX_HIDES = ['pattern', 'format', 'default', 'minimum', 'maximum', 'maxLength', 'maxItems'];

export const SCHEMA_RULES: Rule[] = [
  {
    id: 'S01',
    // opencode runs it too, but asks again and passes over the output schemas, so S02 spares it.
    clients: [...OLDER_SDK_CLIENTS, 'opencode'],
    effect: 'fatal',
    message: 'It runs the 1.x TypeScript SDK, which rejects the whole list for one tool that fails its schema.',
    source: github('modelcontextprotocol/rust-sdk/issues/445'),
    date: '2025-09-19',
    tool: ({ sdkRejection }) => sdkRejection?.pointer.startsWith('/outputSchema') === false,
  },
  {
    id: 'S02',
    clients: OLDER_SDK_CLIENTS,
    effect: 'fatal',
    message: 'It runs the 1.x TypeScript SDK, which rejects the whole list for an output schema that is not an object.',
    source: github('kenn-io/msgvault/issues/626'),
    date: '2026-08-15',
    tool: ({ sdkRejection }) => sdkRejection?.pointer.startsWith('/outputSchema') === true,
  },
  {
    id: 'S01',
    clients: ['claude-desktop', 'claude-code', 'windsurf', 'vscode', 'zed', 'codex'],
    effect: 'unsure',
    message: 'The 1.x TypeScript SDK rejects this tool list. Whether this client is as strict is not known.',
    source: github('modelcontextprotocol/rust-sdk/issues/445'),
    date: '2025-09-19',
    tool: ({ sdkRejection }) => sdkRejection !== undefined,
  },
  {
    id: 'S03',
    clients: ['claude-code'],
    effect: 'altered',
    message: 'With anyOf, oneOf or allOf at the root of the schema, it merges the branches or skips the tool.',
    ...SOURCES.claudeCode,
    tool: atRoot(has('anyOf', 'oneOf', 'allOf')),
  },
  {
    id: 'S04',
    clients: ['vscode'],
    effect: 'altered',
    message: 'It deletes anyOf, oneOf, allOf, not, if, then and else from the root of the schema.',
    ...SOURCES.vscodeSchemas,
    tool: atRoot(has('anyOf', 'oneOf', 'allOf', 'not', 'if', 'then', 'else')),
  },
  {
    id: 'S05',
    clients: ['claude-code'],
    effect: 'fatal',
    message:
      'Every request fails while an input has a name over 64 characters, or with any but letters, digits, "_", "." and "-".',
    source: github('twilio-labs/mcp/issues/56'),
    date: '2026-09-02',
    tool: atRoot(({ properties }) => Object.keys(asObject(properties)).some((key) => !/^[\w.-]{1,64}$/.test(key))),
  },
  {
    id: 'S06',
    clients: ['claude-desktop'],
    effect: 'fatal',
    message: 'Every request fails while a schema has a draft-07 tuple, whose "items" is an array.',
    source: github('kintone/mcp-server/issues/553'),
    date: '2026-08-18',
    tool: anywhere(isTuple),
  },
  {
    id: 'S07',
    clients: ['claude-code'],
    effect: 'fatal',
    message: 'Every request fails while an input schema is not valid JSON Schema 2020-12.',
    source: github('Dokploy/mcp/issues/74'),
    date: '2026-08-16',
    // It is said to repair tuples.
    tool: ({ input }) => input.violations('2020-12').some(({ pointer }) => !pointer.endsWith('/items')),
  },
  {
    id: 'S08',
    clients: ['claude-desktop'],
    // Its chat is reported to call the same tools without fault.
    effect: 'altered',
    message: 'Its Cowork sessions refuse to call a tool whose output schema names draft-07, so leave "$schema" out.',
    source: github('anthropics/claude-code/issues/90245'),
    date: '2026-09-21',
    tool: ({ output }) => asString(output?.root.$schema)?.includes('draft-07') === true,
  },
  {
    id: 'S09',
    clients: ['vscode'],
    effect: 'lost',
    message: 'It leaves out a tool whose input schema is not valid by the draft-07 meta-schema.',
    ...SOURCES.vscodeServer,
    tool: ({ input }) => input.violations('draft-07').length > 0,
  },
  {
    id: 'S10',
    clients: ['vscode'],
    effect: 'fatal',
    message: 'The chat request fails while a schema has an array with no "items".',
    ...SOURCES.vscodeSchemas,
    tool: whereVscodeLooks(({ type, items }) => type === 'array' && !items),
  },
  {
    id: 'S11',
    clients: ['vscode'],
    effect: 'altered',
    message: 'It removes a required name that is not among the properties.',
    ...SOURCES.vscodeSchemas,
    tool: whereVscodeLooks(
      ({ type, properties, required }) =>
        type === 'object' &&
        isObject(properties) &&
        stringsOf(required).some((name) => !Object.hasOwn(properties, name)),
    ),
  },
  {
    id: 'S12',
    clients: ['vscode'],
    effect: 'note',
    message: 'With GPT-4 models, it deletes patterns, formats, defaults and bounds.',
    ...SOURCES.vscodeSchemas,
    tool: whereVscodeLooks(
      has(...CODEX_HIDES, 'minLength', 'minItems', 'multipleOf', 'minProperties', 'maxProperties'),
    ),
  },
  {
    id: 'S13',
    clients: ['vscode'],
    effect: 'note',
    message: 'With Gemini models, it drops "null" from a list of three or more types.',
    ...SOURCES.vscodeSchemas,
    tool: whereVscodeLooks(({ type }) => asList(type).includes('null') && asList(type).length > 2),
  },
  {
    id: 'S14',
    clients: ['vscode'],
    effect: 'note',
    message: 'With Gemini models, it drops numbers and booleans from enums.',
    source: github('microsoft/vscode/pull/328147'),
    date: '2026-07-30',
    tool: anywhere(hasNonTextEnum),
  },
  {
    id: 'S14',
    clients: ['gemini-cli'],
    effect: 'unsure',
    message:
      'The Gemini API has refused numbers and booleans in enums; this client now sends schemas in a form that may pass.',
    source: github('microsoft/vscode/pull/328147'),
    date: '2026-07-30',
    tool: anywhere(hasNonTextEnum),
  },
  {
    id: 'S15',
    clients: ['zed'],
    effect: 'altered',
    message:
      'A recursive $ref becomes {}. One that is not to a top-level definition stays in, and Gemini models refuse it.',
    source: github('zed-industries/zed/blob/0585a74db6/crates/language_model_core/src/tool_schema.rs'),
    date: null,
    tool: hasAwkwardRef,
  },
  {
    id: 'S19',
    clients: ['codex'],
    effect: 'altered',
    message:
      'A schema over 5,000 bytes loses its descriptions, then its definitions, deep levels and unions, until it fits.',
    source: github('openai/codex/blob/339e981ba7/codex-rs/tools/src/json_schema/compaction.rs'),
    date: '2026-09-08',
    tool: ({ entry, input }) => {
      const shown = (key: string, value: unknown): unknown =>
        CODEX_HIDES.includes(key) && !isObject(value) ? undefined : value;
      return entry.text.length > 1600 && Buffer.byteLength(JSON.stringify(input.root, shown)) > 5000;
    },
  },
  {
    id: 'S20',
    clients: ['codex'],
    // Nearly every schema has one, and the tool still works.
    effect: 'note',
    message: 'The model is never shown patterns, formats, defaults or most bounds, so repeat them in descriptions.',
    source: github('openai/codex/blob/339e981ba7/codex-rs/tools/src/json_schema/types.rs'),
    date: null,
    tool: anywhere(has(...CODEX_HIDES)),
  },
  {
    id: 'S22',
    clients: ['opencode'],
    effect: 'altered',
    message:
      'It tells the model that the tool takes no inputs but the declared ones, although the schema invites more.',
    ...SOURCES.opencodeCatalog,
    tool: atRoot(({ additionalProperties: more }) => more === true || isObject(more)),
  },
  {
    id: 'D01',
    clients: ['claude-code'],
    effect: 'altered',
    message: "It cuts a tool's description at 2,048 characters.",
    ...SOURCES.claudeCode,
    tool: ({ description }) => description.length > 2048,
  },
  {
    id: 'D02',
    clients: ['vscode'],
    effect: 'note',
    message: 'With GPT-4 models, it cuts a description within a schema at 1,024 characters.',
    ...SOURCES.vscodeSchemas,
    tool: whereVscodeLooks(({ description }) => (asString(description)?.length ?? 0) > 1024),
  },
  {
    id: 'D03',
    clients: ['kiro'],
    effect: 'unsure',
    message: 'Its forerunner, Amazon Q CLI, drops a tool with no description, and cuts one at 10,004 bytes.',
    ...SOURCES.amazonQ,
    tool: ({ description }) => description === '' || Buffer.byteLength(description) > 10_004,
  },
  {
    id: 'D04',
    clients: ['vscode'],
    effect: 'altered',
    message: 'It warns of a missing description, and puts a placeholder there.',
    ...SOURCES.vscodeServer,
    tool: ({ description }) => description === '',
  },
];
