import { z } from 'zod';
import type { Snapshot } from '#core/doctor/snapshot.ts';
import { CLIENT_IDS } from '#shared/config/client-names.ts';
import { EXPORT_FORMS } from '#shared/config/export.ts';
import { summarizeChanges } from '#shared/doctor/changes.ts';
import type { ServerSpec } from '#shared/server.ts';
import { agentTarget, guardFor, regularFile, targetFields, type TargetInput, timeoutField } from './agent-target.ts';
import { badInput, type CallContext, defineTool, RUNS_PROGRAMS, structuredResult } from './tool.ts';

async function storedSnapshot(pathOrText: string, name: string): Promise<Snapshot> {
  const { parseSnapshot, readSnapshot } = await import('#core/doctor/snapshot.ts');
  return /^\s*\{/.test(pathOrText) ? parseSnapshot(pathOrText, name) : readSnapshot(regularFile(pathOrText));
}

async function liveSnapshot(
  input: TargetInput & { timeout?: number },
  context: CallContext,
): Promise<{ snapshot: Snapshot; warnings: string[] }> {
  const { specs } = await agentTarget(input, context);
  const [entry] = specs;
  if (!entry || specs.length > 1) {
    throw badInput('A diff is of one server.', `Choose one with servers: ${specs.map(({ name }) => name).join(', ')}.`);
  }
  const [{ withConnection }, { parseSnapshot, SNAPSHOT_CLIENT, snapshotText }] = await Promise.all([
    import('#core/connection/connection.ts'),
    import('#core/doctor/snapshot.ts'),
  ]);
  const { signal, redactor } = context;
  const warnings: string[] = [];
  const spec = await (await guardFor(context))(entry, (warning) => warnings.push(warning));
  const text = await withConnection(
    spec,
    { ...SNAPSHOT_CLIENT, signal, timeoutMs: input.timeout },
    async (connection) => snapshotText(connection.identity, await connection.catalog({ signal }), redactor),
  );
  return { snapshot: parseSnapshot(text), warnings };
}

const diffTool = defineTool({
  name: 'diff_mcp_server',
  title: 'Compare two versions of an MCP server',
  description:
    'Compares a snapshot from `sonde snapshot` with a newer one, or with a live server, whose program it then runs. ' +
    'Returns each change, and whether it breaks existing callers.',
  annotations: RUNS_PROGRAMS,
  input: z.strictObject({
    oldSnapshot: z.string().describe('The earlier snapshot: its path, or its JSON text'),
    newSnapshot: z.string().optional().describe('The later snapshot, in place of a live server'),
    ...targetFields,
    timeout: timeoutField,
  }),
  async run({ oldSnapshot, newSnapshot, ...target }, context) {
    if (newSnapshot !== undefined && (target.configPath ?? target.configJson ?? target.serverSpec) !== undefined) {
      throw badInput('Give newSnapshot or a server, not both.', 'Leave one out.');
    }
    const before = await storedSnapshot(oldSnapshot, 'oldSnapshot');
    const { snapshot: after, warnings } =
      newSnapshot === undefined
        ? await liveSnapshot(target, context)
        : { snapshot: await storedSnapshot(newSnapshot, 'newSnapshot'), warnings: [] };
    const changes = (await import('#core/doctor/diff/diff.ts')).diffSnapshots(before, after);
    return structuredResult(
      context.redactor.redact(JSON.stringify({ summary: summarizeChanges(changes), changes, warnings })),
    );
  },
});

const probeTool = defineTool({
  name: 'probe_mcp_server',
  title: 'Check the health of MCP servers',
  description:
    "Runs each server's program, or connects to its URL, and checks its protocol, schemas and safety without calling its tools. " +
    'Returns a score out of 100, findings with fixes, and which clients it works in.',
  annotations: RUNS_PROGRAMS,
  input: z.strictObject({ ...targetFields, timeout: timeoutField }),
  async run(input, context) {
    const [{ specs, problems }, guard, { probeServers }] = await Promise.all([
      agentTarget(input, context, { withUnreadable: true }),
      guardFor(context),
      import('#core/doctor/probe.ts'),
    ]);
    const { signal, redactor } = context;
    const warnings: string[] = [];
    const resolve = (spec: ServerSpec): ReturnType<typeof guard> =>
      guard(spec, (warning) => warnings.push(`${spec.name}: ${warning}`));
    const reports = await probeServers(specs, { resolve, redactor, signal, timeoutMs: input.timeout, configsFor: [] });
    // The rest of a report is for the window, and would crowd a model's context.
    const results = reports.map(({ serverName, score, findings, compatibility, counts, latency }) => ({
      serverName,
      score,
      findings,
      compatibility,
      counts,
      latency,
    }));
    return structuredResult(redactor.redact(JSON.stringify({ results, warnings: [...problems, ...warnings] })));
  },
});

const exportTool = defineTool({
  name: 'export_mcp_config',
  title: "Convert servers to a client's config",
  description:
    'Returns config text that adds the given servers to one client, with placeholders for their secrets. It starts nothing and writes no file.',
  annotations: { readOnlyHint: true, openWorldHint: false },
  input: z.strictObject({
    client: z.enum(CLIENT_IDS).describe('The client to write for'),
    form: z
      .enum(EXPORT_FORMS)
      .optional()
      .describe("A config file's text (the default), an add command or an install link"),
    ...targetFields,
  }),
  async run({ client, form, ...target }, context) {
    const [{ specs, problems }, { exportConfig }] = await Promise.all([
      agentTarget(target, context),
      import('#core/config/export.ts'),
    ]);
    // An env file's values would be written out for a client that cannot read one.
    const withoutFiles = specs.map((spec) => ({ ...spec, envFile: undefined }));
    const { text, fileName, notes } = await exportConfig(withoutFiles, client, {
      form,
      placeholders: true,
      withoutHostEnv: true,
    });
    const dropped = specs.filter(({ envFile }) => envFile).map(({ name }) => `${name}: its envFile was left out.`);
    return structuredResult(
      JSON.stringify(
        context.redactor.redactValue({ client, fileName, text, notes: [...problems, ...dropped, ...notes] }),
      ),
    );
  },
});

export const doctorTools = [probeTool, diffTool, exportTool];
