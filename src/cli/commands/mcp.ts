import type { Command } from 'commander';
import { collect } from '../flags.ts';
import { interruptSignal, note } from '../terminal.ts';

async function mcp({ allowCommand = [] }: { allowCommand?: string[] }): Promise<void> {
  if (process.stdin.isTTY)
    note('Sonde is serving MCP on stdin and stdout. Add this command to a client; Ctrl-C stops it.');
  await (await import('../mcp/server.ts')).serveSonde(allowCommand, interruptSignal());
}

export function register(program: Command): void {
  program
    .command('mcp')
    .summary('run Sonde as an MCP server, on stdio')
    .description(
      'Lets an agent discover, probe, diff and export servers, and start one from the Registry with your approval.',
    )
    .option(
      '--allow-command <command>',
      'a custom executable that an agent may start, spelled as its config does; can be repeated',
      collect,
    )
    .action(mcp);
}
