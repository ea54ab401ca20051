import {
  type CallToolResult,
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { Redactor } from '#core/secrets/redactor.ts';
import { VERSION } from '#core/version.ts';
import { asObject, isObject } from '#shared/catalog.ts';
import { problemOf } from '#shared/problem.ts';
import { note } from '../terminal.ts';
import { discoverTool } from './discover-tool.ts';
import { doctorTools } from './doctor-tools.ts';
import { registryTools } from './registry-tools.ts';
import { Session } from './session.ts';
import type { CallContext, ExactResult } from './tool.ts';
import { ExactTransport } from './transport.ts';

const TOOLS = [discoverTool, ...doctorTools, ...registryTools];

const INSTRUCTIONS = `Sonde inspects MCP servers, and can start one that you do not have yet.
To learn what a server offers, use discoverMCPCapabilities. To check one, use probe_mcp_server.

When a task needs a capability that none of your tools has:
1. Name the capability that you lack, in a few keywords.
2. Search for it with registry_sync.
3. If nothing fits, refine the query once.
4. Start the best match with start_registry_mcp_server, giving its required_args. The user approves the command. Then call the new tools.
5. If the start fails, read the error and retry once.
6. If that leads nowhere, or the user declines, carry on with your own tools and say what was missing.`;

function canElicit(server: Server, { mcpReq }: ServerContext): boolean {
  const capabilities = asObject(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities();
  const { elicitation } = asObject(capabilities);
  // An empty declaration means forms.
  return isObject(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** Serves one client on stdin and stdout, in whichever era it opens with. Resolves once all that it started has gone. */
export async function serveSonde(allowedCommands: string[], interrupted: AbortSignal): Promise<void> {
  const transport = new ExactTransport();
  const closing = new AbortController();
  const calls = new Set<Promise<unknown>>();
  let live: Server | undefined;
  const session = new Session(allowedCommands, () => void live?.sendToolListChanged().catch(() => undefined));

  function contextOf(server: Server, tool: string, context: ServerContext): CallContext {
    const { mcpReq } = context;
    const progressToken = mcpReq._meta?.progressToken;
    return {
      tool,
      session,
      signal: AbortSignal.any([mcpReq.signal, closing.signal]),
      redactor: new Redactor(),
      argumentsText: transport.argumentsOf(mcpReq.id),
      canElicit: canElicit(server, context),
      answers: { responses: mcpReq.inputResponses, state: mcpReq.requestState() },
      progress(progress) {
        if (progressToken === undefined) return;
        mcpReq
          .notify({ method: 'notifications/progress', params: { ...progress, progressToken } })
          .catch(() => undefined);
      },
    };
  }

  async function callTool(
    server: Server,
    name: string,
    args: unknown,
    request: ServerContext,
  ): Promise<CallToolResult | InputRequiredResult> {
    const tool = TOOLS.find((each) => each.name === name);
    if (!tool && !session.started.knows(name))
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${name}`);
    const context = contextOf(server, name, request);
    try {
      const outcome = await (tool
        ? tool.run(args, context)
        : session.started.call(name, context.argumentsText, context));
      if (!('exact' in outcome)) return outcome;
      const members = Object.entries((outcome as ExactResult).exact).filter(
        (member): member is [string, string] => member[1] !== undefined,
      );
      const result = Object.fromEntries(members.map(([key, text]) => [key, JSON.parse(text)])) as CallToolResult;
      // The SDK reshapes structured content that is no object for older clients, so that is left to it.
      const isPlain = result.structuredContent === undefined || isObject(result.structuredContent);
      if (isPlain && !context.signal.aborted) transport.spell(request.mcpReq.id, Object.fromEntries(members));
      return server.projectCallToolResult(result, undefined);
    } catch (error) {
      const { message, fix, details } = problemOf(error);
      return {
        isError: true,
        content: [{ type: 'text', text: context.redactor.redact([message, fix, details].filter(Boolean).join('\n')) }],
      };
    }
  }

  function build(): Server {
    const options = { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS };
    const server = new Server({ name: 'sonde', title: 'Sonde', version: VERSION }, options);
    server.setRequestHandler('tools/list', ({ params }, { mcpReq }) => {
      if (params?.cursor)
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Unknown cursor: the list has one page.');
      const tools = `[${[...TOOLS.map((tool) => JSON.stringify(tool.definition())), ...session.started.definitions()].join(',')}]`;
      transport.spell(mcpReq.id, { tools });
      return { tools: JSON.parse(tools) };
    });
    server.setRequestHandler('tools/call', ({ params }, context) => {
      const call = callTool(server, params.name, params.arguments ?? {}, context);
      calls.add(call);
      return call.finally(() => calls.delete(call));
    });
    return (live = server);
  }

  const handle = serveStdio(build, { transport, onerror: (error) => note(error.message) });
  interrupted.addEventListener('abort', () => void handle.close());
  await transport.whenClosed;
  closing.abort();
  await Promise.allSettled(calls);
  await session.close();
}
