import type { Command } from 'commander';
import { asList, entryNamed } from '#shared/catalog.ts';
import { jsonAt, jsonObject, prettyJson } from '#shared/json-text.ts';
import type { Progress } from '#shared/reply.ts';
import { isAmbiguous, mergeArgs, readArgs, type ArgumentOptions, withArguments } from '../arguments.ts';
import { type ClientOptions, withClient } from '../client-flags.ts';
import { withTargetConnection } from '../connect.ts';
import { pairsOf } from '../flags.ts';
import { contentText, printReply } from '../print-reply.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { interruptSignal, note, printProblem } from '../terminal.ts';

interface Options extends TargetOptions, ClientOptions, ArgumentOptions {
  json?: boolean;
}

/** For all pages together: the list only adds a warning to a result that is already printed. */
const LIST_PATIENCE_MS = 3000;

function showProgress({ progress, total, message, task }: Progress): void {
  if (task) return note(`task ${task.status} ${message ?? ''}`);
  note(`${progress}${total === undefined ? '' : `/${total}`} ${message ?? ''}`);
}

async function call(tool: string, options: Options): Promise<void> {
  const given = await readArgs(options.args);
  const pairs = pairsOf('--arg', options.arg);
  await withTargetConnection(options, async (connection) => {
    const signal = interruptSignal();
    const tools = pairs.some(isAmbiguous) ? await connection.list('tools', { signal }) : undefined;
    const args = mergeArgs(given, pairs, entryNamed(tools, tool)?.value.inputSchema);
    const reply = await connection.request('tools/call', jsonObject({ name: JSON.stringify(tool), arguments: args }), {
      signal,
      timeoutMs: options.timeout,
      onProgress: process.stderr.isTTY ? showProgress : undefined,
    });
    printReply(reply, options.json, ({ content, structuredContent }) => {
      const parts = asList(content).map(contentText);
      if (structuredContent === undefined) return parts;
      const structured = prettyJson(jsonAt(reply.text, ['result', 'structuredContent']) ?? '');
      // Servers are asked to repeat it as text, and once is enough.
      return parts.some((part) => /^\s*[[{]/.test(part) && prettyJson(part) === structured)
        ? parts
        : [...parts, structured];
    });
    // A plain result does not wait for the list.
    const isRefused = reply.outcome === 'tool-error' || reply.outcome === 'protocol-error';
    if (!isRefused && reply.result?.structuredContent === undefined) return;
    const patience = AbortSignal.timeout(LIST_PATIENCE_MS);
    const [{ callWarning }, listed] = await Promise.all([
      import('../call-warnings.ts'),
      connection.lists.tools ?? connection.list('tools', { signal: AbortSignal.any([signal, patience]) }),
    ]);
    const warning = await callWarning(tool, reply, listed);
    if (warning) printProblem(warning, 'warning');
  });
}

export function register(program: Command): void {
  withArguments(withClient(withTarget(program.command('call'))), "typed by the tool's schema")
    .summary('call a tool')
    .description('Calls a tool and prints its result. With no --timeout it waits for as long as the tool runs.')
    .argument('<tool>', "the tool's name")
    .option('--json', 'print the result exactly as received')
    .addHelpText(
      'after',
      '\nExample:\n  sonde call echo --server "npx -y @modelcontextprotocol/server-everything" --arg message=hello',
    )
    .action(call);
}
