import { github, SOURCES, type Rule } from './rule.ts';

const PLAIN = /^[\w-]+$/;
const RESERVED = ['workspace', 'claude-in-chrome', 'computer-use', 'Claude Preview', 'Claude Browser'];

export const NAME_RULES: Rule[] = [
  {
    id: 'N02',
    clients: ['claude-desktop'],
    effect: 'fatal',
    message:
      'A tool name over 64 characters, or with any but letters, digits, "_" and "-", keeps all tools from the chat.',
    source: github('evoila/meho/issues/2745'),
    date: '2026-08-02',
    tool: ({ name }) => name.length > 64 || !PLAIN.test(name),
  },
  {
    id: 'N03',
    clients: ['claude-code'],
    effect: 'fatal',
    message: 'The Anthropic API fails a request in which mcp__SERVER__TOOL is over 128 characters.',
    source: github('zed-industries/zed/pull/45789'),
    date: '2025-12-28',
    tool: ({ name }, { serverName }) => `mcp__${serverName}__${name}`.length > 128,
  },
  {
    id: 'N04',
    clients: ['claude-code'],
    effect: 'unsure',
    message: 'mcp__SERVER__TOOL over 64 characters was reported to fail; that may no longer hold.',
    source: github('cloudflare/skills/issues/11'),
    date: '2026-01-29',
    tool: ({ name }, { serverName }) => `mcp__${serverName}__${name}`.length > 64,
  },
  {
    id: 'N05',
    clients: ['claude-code'],
    effect: 'note',
    message:
      'Add it under another name: this one is reserved, or has characters other than letters, digits, "_" and "-".',
    ...SOURCES.claudeCode,
    server: ({ serverName }) => !PLAIN.test(serverName) || RESERVED.includes(serverName),
  },
  {
    id: 'N06',
    clients: ['cursor'],
    effect: 'altered',
    message: 'Where the server and tool names together reach 60 characters, it warns and may filter the tool out.',
    source: github('ComposioHQ/composio/issues/2788'),
    date: '2026-02-27',
    tool: ({ name }, { serverName }) => serverName.length + name.length >= 60,
  },
  {
    id: 'N07',
    clients: ['vscode'],
    effect: 'altered',
    message: 'In a tool name, characters other than letters, digits, "_" and "-" become "_".',
    ...SOURCES.vscodeServer,
    tool: ({ name }) => !PLAIN.test(name),
  },
  {
    id: 'N08',
    clients: ['vscode'],
    effect: 'altered',
    message: 'The prefixed tool name is cut at 64 characters, so names can collide.',
    ...SOURCES.vscodeServer,
    tool: ({ name }, { identity, serverName }) =>
      `mcp_${(identity.title || identity.name || serverName).slice(0, 13)}_${name}`.length > 64,
  },
  {
    id: 'N09',
    clients: ['gemini-cli'],
    effect: 'altered',
    message: 'mcp_SERVER_TOOL loses its middle when over 63 characters, and unusual characters become "_".',
    ...SOURCES.geminiTool,
    tool: ({ name }, { serverName }) => `mcp_${serverName}_${name}`.length > 63 || /[^\w.:-]/.test(name),
  },
  {
    id: 'N10',
    clients: ['gemini-cli'],
    effect: 'note',
    message: 'Add it under a name without "_", which policy rules misread.',
    ...SOURCES.geminiDocs,
    server: ({ serverName }) => serverName.includes('_'),
  },
  {
    id: 'N11',
    clients: ['codex'],
    effect: 'altered',
    message: 'mcp__SERVER__TOOL over 64 bytes is shortened with a hash. Newer builds may allow 128.',
    source: github('openai/codex/blob/00a35b1bf7/codex-rs/codex-mcp/src/tools.rs'),
    date: '2026-09-17',
    tool: ({ name }, { serverName }) => Buffer.byteLength(`mcp__${serverName}__${name}`) > 64,
  },
  {
    id: 'N12',
    clients: ['cline'],
    effect: 'altered',
    message:
      'SERVER__TOOL is cut and given a hash when over 64 characters, or with any but letters, digits, "_" and "-".',
    source: github('cline/cline/blob/21cb8d2525/sdk/packages/core/src/extensions/mcp/name-transform.ts'),
    date: '2026-08-22',
    tool: ({ name }, { serverName }) => `${serverName}__${name}`.length > 64 || !PLAIN.test(name),
  },
  {
    id: 'N14',
    clients: ['kiro'],
    effect: 'unsure',
    message:
      'Its forerunner, Amazon Q CLI, drops a tool whose name is over 64 characters, and renames one with "-" or ".".',
    ...SOURCES.amazonQ,
    tool: ({ name }) => !/^[a-zA-Z]\w{0,63}$/.test(name),
  },
  {
    id: 'N15',
    clients: ['copilot-cli'],
    effect: 'unsure',
    message: 'SERVER-TOOL over 64 characters was reported to fail on some models; that may no longer hold.',
    source: github('microsoft/mcp/issues/842'),
    date: '2025-10-16',
    tool: ({ name }, { serverName }) => `${serverName}-${name}`.length > 64,
  },
];
