import type { Command } from 'commander';
import { tap, type TapOptions } from '#core/tap/tap.ts';

export function register(program: Command): void {
  program
    .command('tap')
    .summary('sit between a real client and its server')
    .description(
      "Runs a stdio server for a client, passes every byte through, and records both directions for the app. Put it in the client's config.",
    )
    .usage('[options] -- <command...>')
    .argument('<command...>', 'the server, after --')
    .option('--out <file>', 'record in this capture instead; an existing capture is added to')
    .option('--name <name>', "the server's name in the recording")
    .option('--home <dir>', "Sonde's data folder, where the client does not pass on SONDE_HOME")
    .passThroughOptions()
    .addHelpText('after', '\nExample:\n  sonde tap --out session.jsonl -- npx -y @modelcontextprotocol/server-memory')
    .action(([command = '', ...args]: string[], options: TapOptions) => tap(command, args, options));
}
