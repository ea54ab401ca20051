import { z } from 'zod';
import { jsonObject } from '#shared/json-text.ts';
import { agentTarget, guardFor, targetFields, timeoutField } from './agent-target.ts';
import { defineTool, RUNS_PROGRAMS, structuredResult } from './tool.ts';

export const discoverTool = defineTool({
  name: 'discoverMCPCapabilities',
  title: 'Discover what MCP servers offer',
  description:
    'Lists the tools, prompts and resources of MCP servers, with parameters and advice on when to use each tool. It runs each ' +
    "server's program, or connects to its URL, and disconnects again. A server that fails gets its errors, and the others " +
    'succeed. Shells, inline code and unlisted programs are refused, and variables in a config are not expanded.',
  annotations: RUNS_PROGRAMS,
  input: z.strictObject({
    ...targetFields,
    parallel: z.boolean().optional().describe('Work on several servers at once; true by default'),
    timeout: timeoutField,
    includeResources: z.boolean().optional().describe('List resources too; true by default'),
    includeSchema: z.boolean().optional().describe("Include each tool's whole input schema; true by default"),
  }),
  async run(input, context) {
    const [{ specs, problems }, prepare, { discoverServers }, { resultsText }] = await Promise.all([
      agentTarget(input, context, { withUnreadable: true }),
      guardFor(context),
      import('#core/discovery/discover.ts'),
      import('#core/discovery/result.ts'),
    ]);
    const { signal, redactor } = context;
    const found = await discoverServers(specs, {
      prepare,
      signal,
      parallel: input.parallel,
      timeoutMs: input.timeout,
      includeResources: input.includeResources,
      onProgress: (progress, total, { serverName }) => context.progress({ progress, total, message: serverName }),
    });
    const results = resultsText(found, redactor, input.includeSchema);
    const structured = jsonObject({ results, problems: problems.length > 0 ? JSON.stringify(problems) : undefined });
    return structuredResult(structured, [results, ...problems]);
  },
});
