import type { Effect } from '#shared/doctor/report.ts';
import type { Facts } from '../checks/check.ts';
import type { ToolCall } from '../observation.ts';
import type { ToolFacts } from '../tool-facts.ts';

/** One thing that a client is known to do. It has one of `tool`, `call` and `server`, which says when it applies. */
export interface Rule {
  id: string;
  clients: string[];
  effect: Effect;
  message: string;
  source: string;
  /** Of the report, or of the copy that was read; null where the source has none. */
  date: string | null;
  tool?: (tool: ToolFacts, facts: Facts) => boolean;
  /** Needs `--call-read-only`. */
  call?: (call: ToolCall, tool: ToolFacts) => boolean;
  server?: (facts: Facts) => boolean;
  /** For a limit on the number of tools: how many are left. */
  keeps?: number;
}

export const github = (path: string): string => `https://github.com/${path}`;

const vscode = (commit: string, path: string): string => github(`microsoft/vscode/blob/${commit}/${path}`);

/** The sources that several rules rest on. */
export const SOURCES = {
  claudeCode: { source: github('ericbuess/claude-code-docs/blob/ec68a5b2d3/docs/mcp.md'), date: '2026-08-22' },
  clineClient: {
    source: github('cline/cline/blob/21cb8d2525/sdk/packages/core/src/extensions/mcp/client.ts'),
    date: '2026-08-22',
  },
  continueConnection: {
    source: github('continuedev/continue/blob/d0a3c0b626/core/context/mcp/MCPConnection.ts'),
    date: '2026-06-18',
  },
  continueCall: { source: github('continuedev/continue/blob/d0a3c0b626/core/tools/callTool.ts'), date: '2026-06-18' },
  opencodeCatalog: {
    source: github('anomalyco/opencode/blob/047d9e7a83/packages/opencode/src/mcp/catalog.ts'),
    date: null,
  },
  geminiDocs: {
    source: github('google-gemini/gemini-cli/blob/5411f113ca/docs/tools/mcp-server.md'),
    date: '2026-08-21',
  },
  geminiTool: {
    source: github('google-gemini/gemini-cli/blob/5411f113ca/packages/core/src/tools/mcp-tool.ts'),
    date: '2026-08-21',
  },
  vscodeServer: { source: vscode('0052d689f9', 'src/vs/workbench/contrib/mcp/common/mcpServer.ts'), date: null },
  vscodeSchemas: {
    source: vscode('1e35be9c32', 'extensions/copilot/src/extension/tools/common/toolSchemaNormalizer.ts'),
    date: null,
  },
  amazonQ: {
    source: github('aws/amazon-q-developer-cli/blob/15cc8f3cd1/crates/chat-cli/src/cli/chat/tool_manager.rs'),
    date: '2026-04-23',
  },
  zedDocs: { source: github('zed-industries/zed/blob/main/docs/src/ai/mcp.md'), date: null },
  clientList: {
    source: github('modelcontextprotocol/modelcontextprotocol/blob/87993a6816/docs/clients.mdx'),
    date: '2026-05-26',
  },
};

/** Those whose source or bug reports show that they run the 1.x TypeScript SDK. */
export const OLDER_SDK_CLIENTS = ['cursor', 'cline', 'continue', 'gemini-cli'];
