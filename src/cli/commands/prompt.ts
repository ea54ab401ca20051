import type { Command } from 'commander';
import { asList, asObject, asString } from '#shared/catalog.ts';
import { jsonObject, withMembers } from '#shared/json-text.ts';
import { readArgs } from '../arguments.ts';
import { type ClientOptions, withClient } from '../client-flags.ts';
import { withTargetConnection } from '../connect.ts';
import { collect, pairsOf } from '../flags.ts';
import { contentText, printReply } from '../print-reply.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { interruptSignal } from '../terminal.ts';

interface Options extends TargetOptions, ClientOptions {
  args?: string;
  arg?: string[];
  json?: boolean;
}

function messageText(message: unknown): string {
  const { role, content } = asObject(message);
  return `${asString(role) ?? '(no role)'}: ${[content].flat().map(contentText).join('\n')}`;
}

async function prompt(name: string, options: Options): Promise<void> {
  // A prompt's arguments are always strings.
  const pairs = pairsOf('--arg', options.arg).map(([key, value]) => [key, JSON.stringify(value)]);
  const args = withMembers(readArgs(options.args), Object.fromEntries(pairs));
  await withTargetConnection(options, async (connection) => {
    const reply = await connection.request('prompts/get', jsonObject({ name: JSON.stringify(name), arguments: args }), {
      signal: interruptSignal(),
      timeoutMs: options.timeout,
    });
    printReply(reply, options.json, ({ messages }) => asList(messages).map(messageText));
  });
}

export function register(program: Command): void {
  withClient(withTarget(program.command('prompt')))
    .summary('get a prompt')
    .description("Gets a prompt and prints its messages, each after its speaker's role.")
    .argument('<name>', "the prompt's name")
    .option('--args <json | @file>', 'the arguments as a JSON object; @- reads stdin')
    .option('--arg <K=V>', 'one argument, sent as a string; can be repeated', collect)
    .option('--json', 'print the result exactly as received')
    .addHelpText(
      'after',
      '\nExample:\n  sonde prompt args-prompt --server "npx -y @modelcontextprotocol/server-everything" --arg city=Oslo',
    )
    .action(prompt);
}
