import type { Command } from 'commander';
import { asList, asObject, asString } from '#shared/catalog.ts';
import { jsonObject, withMembers } from '#shared/json-text.ts';
import { readArgs, type ArgumentOptions, withArguments } from '../arguments.ts';
import { type ClientOptions, withClient } from '../client-flags.ts';
import { withTargetConnection } from '../connect.ts';
import { pairsOf } from '../flags.ts';
import { contentText, printReply } from '../print-reply.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { interruptSignal } from '../terminal.ts';

interface Options extends TargetOptions, ClientOptions, ArgumentOptions {
  json?: boolean;
}

function messageText(message: unknown): string {
  const { role, content } = asObject(message);
  return `${asString(role) ?? '(no role)'}: ${[content].flat().map(contentText).join('\n')}`;
}

async function prompt(name: string, options: Options): Promise<void> {
  // A prompt's arguments are always strings.
  const pairs = pairsOf('--arg', options.arg).map(([key, value]) => [key, JSON.stringify(value)]);
  const args = withMembers(await readArgs(options.args), Object.fromEntries(pairs));
  await withTargetConnection(options, async (connection) => {
    const reply = await connection.request('prompts/get', jsonObject({ name: JSON.stringify(name), arguments: args }), {
      signal: interruptSignal(),
      timeoutMs: options.timeout,
    });
    printReply(reply, options.json, ({ messages }) => asList(messages).map(messageText));
  });
}

export function register(program: Command): void {
  withArguments(withClient(withTarget(program.command('prompt'))), 'sent as a string')
    .summary('get a prompt')
    .description("Gets a prompt and prints its messages, each after its speaker's role.")
    .argument('<name>', "the prompt's name")
    .option('--json', 'print the result exactly as received')
    .addHelpText(
      'after',
      '\nExample:\n  sonde prompt args-prompt --server "npx -y @modelcontextprotocol/server-everything" --arg city=Oslo',
    )
    .action(prompt);
}
