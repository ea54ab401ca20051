import type { Command } from 'commander';
import { liveSnapshotText } from '../live-snapshot.ts';
import { withTarget, type TargetOptions } from '../target.ts';
import { printJsonText } from '../terminal.ts';

export function register(program: Command): void {
  withTarget(program.command('snapshot'))
    .summary("print a server's catalog as JSON, to keep")
    .description(
      'Prints the tools, prompts and resources of a server as stable, sorted JSON without secrets, for "sonde diff".',
    )
    .addHelpText('after', '\nExample:\n  sonde snapshot --server "node server.js" > catalog.json')
    .action(async (options: TargetOptions) => printJsonText(await liveSnapshotText(options)));
}
