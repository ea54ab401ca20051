import { Command, CommanderError } from 'commander';
import { InputError, problemOf } from '#shared/problem.ts';
import { VERSION } from '#core/version.ts';
import { EXIT, printProblem, wasInterrupted } from './terminal.ts';

/** Each file in `commands/` is named after its verb, and adds that verb to the program. */
const verbs = import.meta.glob<(program: Command) => void>(['./commands/*.ts', '!**/*.test.ts'], {
  import: 'register',
});

const program = new Command('sonde')
  .description('Inspect, call and check MCP servers. With no verb, opens the app.')
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for usage)')
  .exitOverride()
  .addHelpText(
    'after',
    '\nExit status: 0 on success, 1 when a server or a check failed, 2 for wrong usage or unreadable input.',
  );

// A reader such as `head` that has seen enough is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  // Only the verb in use is loaded.
  const named = verbs[`./commands/${process.argv[2]}.ts`];
  for (const load of named ? [named] : Object.values(verbs)) (await load())(program);
  await program.parseAsync(process.argv, { from: 'node' });
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else if (!wasInterrupted()) {
    printProblem(problemOf(error));
    process.exitCode = error instanceof InputError ? EXIT.usage : EXIT.failed;
  }
}
if (wasInterrupted()) process.exitCode = EXIT.interrupted;
