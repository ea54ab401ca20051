import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Collection, RequestResult } from '#shared/collections/model.ts';
import { typedValue } from '#shared/collections/variables.ts';
import { formatDuration } from '#shared/format.ts';
import { usageError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { readCollection } from '#core/collections/file.ts';
import { failureLines, runAsJunit } from '#core/collections/report.ts';
import { setUpRun } from '#core/collections/run-setup.ts';
import { runCollection } from '#core/collections/runner.ts';
import { Connection } from '#core/connection/connection.ts';
import { connectOptions } from '../connect.ts';
import { secrets } from '../secrets.ts';
import { collect, pairsOf } from '../flags.ts';
import { hasTarget, type TargetOptions, targetSpecs, withTarget, checkHeaderReach, withFlags } from '../target.ts';
import {
  EXIT,
  inert,
  interruptSignal,
  note,
  paint,
  print,
  printJson,
  redactor,
  wasInterrupted,
  oneLine,
} from '../terminal.ts';

interface Options extends TargetOptions {
  environment?: string | false;
  var?: string[];
  junit?: boolean;
  json?: boolean;
}

/** TARGET flags stand in for the collection's servers: by name, or for its only one. */
async function serverOverride(
  { requests }: Collection,
  options: Options,
): Promise<(name: string) => ServerSpec | undefined> {
  const used = new Set(requests.map(({ server }) => server));
  const targets = await targetSpecs(options);
  if (targets.length === 1 && used.size === 1) return () => targets[0];
  if (targets.some(({ name }) => used.has(name))) return (name) => targets.find((each) => each.name === name);
  throw usageError(
    'It is not clear which server the target stands in for.',
    `Name it with --name: ${[...used].join(', ')}.`,
  );
}

function printResult(result: RequestResult): void {
  const time = result.latencyMs === undefined ? '' : paint('dim', `  ${formatDuration(result.latencyMs)}`);
  print(`${result.passed ? paint('green', 'pass') : paint('red', 'FAIL')}  ${oneLine(result.name)}${time}`);
  for (const line of failureLines(result)) {
    const colour = line.startsWith('  -') ? 'red' : line.startsWith('  +') ? 'green' : undefined;
    print(`      ${colour ? paint(colour, line) : inert(line)}`.trimEnd());
  }
}

async function run(path: string, options: Options): Promise<void> {
  const file = readCollection(resolve(path));
  const { collection } = file;
  if (collection.requests.length === 0)
    throw usageError(`${path} has no requests, so a run would prove nothing.`, 'Save some to it first.');
  if (!hasTarget(options)) checkHeaderReach(collection.servers, options);
  const { environment, scope, server } = await setUpRun(file, {
    environment: options.environment === false ? null : options.environment,
    overrides: new Map(pairsOf('--var', options.var).map(([name, value]) => [name, typedValue(value)])),
    ...(hasTarget(options)
      ? { serverOverride: await serverOverride(collection, options) }
      : { adjust: (spec) => withFlags(spec, options) }),
    store: secrets,
    redactor,
  });
  if (environment) note(`Environment: ${environment}`);
  const started = performance.now();
  const results = await runCollection(collection, {
    scope,
    connect: (name) => server(name).then((spec) => Connection.open(spec, connectOptions(spec, options))),
    redactor,
    timeoutMs: options.timeout,
    signal: interruptSignal(),
    onResult: options.junit || options.json ? undefined : printResult,
  });
  // A report of half a run would pass for a whole one.
  if (wasInterrupted()) return;
  const elapsedMs = performance.now() - started;
  const failed = results.filter(({ passed }) => !passed).length;
  const summary = `${results.length - failed} passed, ${failed} failed in ${formatDuration(elapsedMs)}`;
  if (options.junit) process.stdout.write(runAsJunit(collection.name, results, elapsedMs));
  else if (options.json) printJson({ name: collection.name, environment, results });
  if (options.junit || options.json) note(summary);
  else print(`\n${summary}`);
  if (failed > 0) process.exitCode = EXIT.failed;
}

export function register(program: Command): void {
  withTarget(program.command('run'))
    .summary("run a collection's requests and assertions")
    .description(
      'Starts the servers that the collection names, and runs its requests in order. A target stands in for them.',
    )
    .argument('<collection>', 'a collection file')
    .option('--environment <name>', "one of the collection's or of the app's; the default is the one chosen in the app")
    .option('--no-environment', 'use none')
    .option('--var <K=V>', 'set a variable or a secret; V is JSON where it parses; can be repeated', collect)
    .addOption(new Option('--junit', 'print a JUnit report').conflicts('json'))
    .option('--json', 'print the results as JSON')
    .addHelpText('after', '\nExample:\n  sonde run memory.sonde.json --environment ci --junit > report.xml')
    .action(run);
}
