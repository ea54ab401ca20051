import { isDeepStrictEqual } from 'node:util';
import { asList, asObject, asString, type JsonObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { estimateTokens } from '#shared/tokens.ts';
import type { ToolCall } from '../observation.ts';
import { github, OLDER_SDK_CLIENTS, SOURCES, type Rule } from './rule.ts';

const blocksOf = ({ reply }: ToolCall): JsonObject[] => asList(reply.result?.content).map(asObject);
const textOf = (call: ToolCall): string =>
  blocksOf(call)
    .map(({ text }) => asString(text) ?? '')
    .join('');

const structuredOf = ({ reply }: ToolCall): unknown => reply.result?.structuredContent;

/** Text that is neither a copy of the structured content nor held within it. */
function textDiffers(call: ToolCall): boolean {
  const [text, structured] = [textOf(call), structuredOf(call)];
  if (structured === undefined || text === '') return false;
  const holders = [structured, ...Object.values(asObject(structured))];
  return !holders.some((value) => value === text || isDeepStrictEqual(value, tryParseJson(text)));
}

const TEXT_UNSEEN = {
  effect: 'altered',
  message: 'With structured content present, the model never sees text that says something else.',
  call: textDiffers,
} as const;

const CONTENT_ONLY = {
  effect: 'lost',
  message: 'Only "content" reaches the model, and this result has structured content alone.',
  call: (call: ToolCall) => structuredOf(call) !== undefined && blocksOf(call).length === 0,
} as const;

export const RESULT_RULES: Rule[] = [
  {
    id: 'R01',
    clients: ['claude-code'],
    effect: 'altered',
    message: 'It caps a result at 25,000 tokens, unless the tool\'s _meta sets "anthropic/maxResultSizeChars".',
    ...SOURCES.claudeCode,
    call: (call, { entry }) =>
      estimateTokens(textOf(call)) > 25_000 && !('anthropic/maxResultSizeChars' in asObject(entry.value._meta)),
  },
  {
    id: 'R02',
    clients: ['claude-desktop'],
    effect: 'altered',
    message: 'A result over about 150,000 characters exceeds its limit for connectors.',
    source: 'https://claude.com/docs/connectors/faq',
    date: null,
    call: (call) => textOf(call).length > 150_000,
  },
  {
    id: 'R03',
    clients: ['gemini-cli'],
    effect: 'altered',
    message: 'It cuts a text result at 40,000 characters by default.',
    source: github('google-gemini/gemini-cli/blob/5411f113ca/packages/core/src/config/config.ts'),
    date: '2026-08-21',
    call: (call) => textOf(call).length > 40_000,
  },
  {
    id: 'R04',
    clients: ['claude-code'],
    ...TEXT_UNSEEN,
    source: github('anthropics/claude-code/issues/79944'),
    date: '2026-09-22',
  },
  {
    id: 'R05',
    clients: ['vscode'],
    ...TEXT_UNSEEN,
    source: github(
      'microsoft/vscode/blob/027907cb37/src/vs/workbench/contrib/mcp/common/mcpLanguageModelToolContribution.ts',
    ),
    date: null,
  },
  { id: 'R05', clients: ['codex'], ...TEXT_UNSEEN, source: github('openai/codex/issues/38287'), date: '2026-08-13' },
  { id: 'R06', clients: ['gemini-cli'], ...CONTENT_ONLY, ...SOURCES.geminiTool },
  { id: 'R06', clients: ['continue'], ...CONTENT_ONLY, ...SOURCES.continueCall },
  {
    id: 'R07',
    clients: ['claude-code'],
    effect: 'altered',
    message: 'Of a failed call the model sees only the text, and this one has its details in structured content alone.',
    source: github('anthropics/claude-code/issues/86032'),
    date: '2026-09-04',
    call: (call) => call.reply.outcome === 'tool-error' && structuredOf(call) !== undefined && textOf(call) === '',
  },
  {
    id: 'R08',
    clients: [...OLDER_SDK_CLIENTS, 'opencode'],
    effect: 'lost',
    message: 'The TypeScript SDK fails a call whose structured content is missing or does not fit the output schema.',
    source: github('oculairmedia/Letta-MCP-server/issues/102'),
    date: '2026-07-28',
    call: ({ validation }) => validation !== undefined && 'errors' in validation,
  },
  {
    id: 'R09',
    clients: ['opencode'],
    effect: 'altered',
    message: 'With text present, the model never sees structured content that says something else.',
    source: github('anomalyco/opencode/pull/34505'),
    date: '2026-06-29',
    call: textDiffers,
  },
  {
    id: 'R10',
    clients: ['continue'],
    effect: 'altered',
    message: 'The model gets an error in place of an image, audio or a link to a resource.',
    ...SOURCES.continueCall,
    call: (call) => blocksOf(call).some(({ type }) => type !== 'text' && type !== 'resource'),
  },
  {
    id: 'R11',
    clients: ['goose'],
    effect: 'altered',
    message: 'A text block over 200,000 characters goes into a file, and the model gets only its path.',
    source: github('aaif-goose/goose/blob/03b560167e/crates/goose/src/agents/large_response_handler.rs'),
    date: null,
    call: (call) => blocksOf(call).some(({ text }) => (asString(text)?.length ?? 0) > 200_000),
  },
];
