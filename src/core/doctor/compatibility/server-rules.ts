import { CLIENT_IDS } from '#shared/config/client-names.ts';
import { badHeaderMarks } from '../checks/schemas.ts';
import type { Facts } from '../checks/check.ts';
import { SLOW_START_MS } from '../checks/latency.ts';
import { github, SOURCES, type Rule } from './rule.ts';

const startsAfter = (ms: number) => (facts: Facts) => (facts.startupMs ?? 0) > ms;
const offers = (kind: 'resources' | 'prompts') => (facts: Facts) => facts.catalog[kind].entries.length > 0;

const CLINE_START = 'Its command and SDK give a stdio server 3 seconds to start, unless the entry sets "timeout".';

export const SERVER_RULES: Rule[] = [
  {
    id: 'C02',
    clients: ['windsurf'],
    effect: 'altered',
    message: 'It loads 100 tools at most, over all its servers.',
    source: 'https://docs.windsurf.com/pt-BR/windsurf/cascade/mcp',
    date: '2026-06-16',
    server: ({ tools }) => tools.length > 100,
    keeps: 100,
  },
  {
    id: 'C03',
    clients: ['vscode'],
    effect: 'altered',
    message: 'It refuses a request with over 128 tools, until some are switched off. Tool grouping may lift this.',
    source: github('microsoft/vscode-copilot-release/issues/13065'),
    date: '2025-12-06',
    server: ({ tools }) => tools.length > 128,
    keeps: 128,
  },
  {
    id: 'C04',
    clients: ['gemini-cli'],
    effect: 'fatal',
    message: 'A request with over 512 tools fails.',
    source: github('google-gemini/gemini-cli/issues/19083'),
    date: '2026-02-14',
    server: ({ tools }) => tools.length > 512,
  },
  {
    id: 'D01',
    clients: ['claude-code'],
    effect: 'altered',
    message: "It cuts the server's instructions at 2,048 characters.",
    ...SOURCES.claudeCode,
    server: ({ identity }) => (identity.instructions?.length ?? 0) > 2048,
  },
  {
    id: 'S18',
    clients: ['claude-code'],
    effect: 'lost',
    message: 'On HTTP it speaks revision 2026-07-28, whose clients must drop a tool with an invalid x-mcp-header.',
    source: github(
      'modelcontextprotocol/modelcontextprotocol/blob/b0f60ba540/docs/specification/2026-07-28/server/tools.mdx',
    ),
    date: '2026-07-28',
    tool: (tool, { transport, identity }) =>
      transport === 'http' && identity.era === 'modern' && badHeaderMarks(tool).length > 0,
  },
  {
    id: 'T01',
    clients: ['claude-code'],
    effect: 'fatal',
    message: 'It gives a server 30 seconds to start, unless MCP_TIMEOUT is raised.',
    source: github('ericbuess/claude-code-docs/blob/ec68a5b2d3/docs/env-vars.md'),
    date: '2026-08-22',
    server: startsAfter(30_000),
  },
  {
    id: 'T04',
    clients: ['codex'],
    effect: 'fatal',
    message: 'It gives a server 30 seconds to start.',
    source: github('openai/codex/blob/e3adc722e9/codex-rs/codex-mcp/src/rmcp_client.rs'),
    date: '2026-06-15',
    server: startsAfter(30_000),
  },
  {
    id: 'T05',
    clients: ['cline'],
    effect: 'fatal',
    message: CLINE_START,
    ...SOURCES.clineClient,
    server: (facts) => facts.transport === 'stdio' && startsAfter(SLOW_START_MS)(facts),
  },
  {
    id: 'T05b',
    clients: ['cline'],
    // A start is timed once, and other servers that start beside it can add seconds.
    effect: 'unsure',
    message: `${CLINE_START} This start took longer, which a busy machine can cause.`,
    ...SOURCES.clineClient,
    server: (facts) => facts.transport === 'stdio' && startsAfter(3000)(facts) && !startsAfter(SLOW_START_MS)(facts),
  },
  {
    id: 'T06',
    clients: ['opencode'],
    effect: 'unsure',
    message: 'Its docs give a server 5 seconds to list its tools.',
    source: github('anomalyco/opencode/blob/00d34f67fc/packages/web/src/content/docs/mcp-servers.mdx'),
    date: null,
    server: ({ trial }) => trial?.relists.some(({ latencyMs }) => latencyMs > 5000) === true,
  },
  {
    id: 'X01',
    clients: ['goose'],
    effect: 'fatal',
    message: 'It cannot reach a server that speaks only HTTP+SSE, except through a bridge.',
    source: github('aaif-goose/goose/blob/1c220d758a/documentation/docs/guides/config-files.md'),
    date: '2026-03-08',
    server: ({ transport }) => transport === 'sse',
  },
  {
    id: 'X01',
    clients: ['codex'],
    effect: 'fatal',
    message: 'It cannot reach a server that speaks only HTTP+SSE, except through a bridge.',
    source: github('chenrui333/codex-docs/blob/ec977f92d1/docs/developers.openai.com/codex/mcp/index.md'),
    date: '2026-03-08',
    server: ({ transport }) => transport === 'sse',
  },
  {
    id: 'X02',
    clients: ['claude-desktop'],
    effect: 'altered',
    message: 'A remote server must be added as a connector, or through a bridge.',
    source: github('gleanwork/mcp-config/blob/4f7c469540/packages/mcp-config-schema/configs/claude-desktop.json'),
    date: '2026-05-02',
    server: ({ transport }) => transport !== 'stdio',
  },
  {
    id: 'F01',
    clients: ['zed', 'opencode', 'lm-studio'],
    effect: 'unsure',
    message: 'Whether it supports HTTP+SSE is not known.',
    ...SOURCES.clientList,
    server: ({ transport }) => transport === 'sse',
  },
  {
    id: 'F02',
    clients: ['zed'],
    effect: 'altered',
    message: 'It does not support resources.',
    source: github('zed-industries/zed/blob/main/docs/src/ai/mcp.md'),
    date: null,
    server: offers('resources'),
  },
  {
    id: 'F03',
    clients: ['windsurf', 'codex'],
    effect: 'note',
    message: 'Whether it supports prompts is not known.',
    ...SOURCES.clientList,
    server: offers('prompts'),
  },
  {
    id: 'F04',
    clients: CLIENT_IDS.filter((client) => client !== 'claude-code'),
    effect: 'unsure',
    message: 'The server refuses the older handshake, and this client is not known to speak revision 2026-07-28.',
    ...SOURCES.clientList,
    server: ({ trial }) => trial?.isModernOnly === true,
  },
  {
    id: 'F05',
    clients: CLIENT_IDS,
    effect: 'note',
    message: 'Sonde spoke revision 2026-07-28. This client may need the older handshake, which was not tried.',
    ...SOURCES.clientList,
    server: ({ identity, trial }) => identity.era === 'modern' && trial?.isModernOnly === undefined,
  },
];
