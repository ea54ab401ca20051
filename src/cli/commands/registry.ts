import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { discoverServers } from '#core/discovery/discover.ts';
import { audit } from '#core/discovery/guard/audit.ts';
import { approve, isApproved, lastRequest, revokeApprovals } from '#core/discovery/registry/approvals.ts';
import { describeServer, Registry } from '#core/discovery/registry/registry.ts';
import {
  launchForAgent,
  launchForPerson,
  launchLine,
  START_TIMEOUT_MS,
  withLaunchHint,
} from '#core/discovery/registry/start.ts';
import { resultsText } from '#core/discovery/result.ts';
import type { LaunchInput, LaunchValues, RegistryServer } from '#shared/discovery/registry.ts';
import { plural } from '#shared/format.ts';
import { groupBy } from '#shared/group-by.ts';
import { SondeError, usageError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { collect, pairsOf, positiveInteger } from '../flags.ts';
import { printDiscovery, summary } from '../print-discovery.ts';
import { inert, interruptSignal, note, paint, print, printJson, printJsonText, redactor } from '../terminal.ts';

interface Options {
  json?: boolean;
  limit: number;
  arg?: string[];
  option?: number;
  yes?: boolean;
  save?: boolean;
  revoke?: boolean;
  timeout?: number;
}

function valuesOf({ arg }: Options): LaunchValues {
  const byName = groupBy(pairsOf('--arg', arg), ([name]) => name);
  return Object.fromEntries([...byName].map(([name, pairs]) => [name, pairs.map(([, value]) => value)]));
}

function headline({ name, version, deprecated, options }: RegistryServer): string {
  const kinds = [...new Set(options.map(({ kind }) => kind))];
  return `${paint('bold', summary(name))} ${paint('dim', summary([version, ...kinds, deprecated ? 'deprecated' : ''].join(' ')))}`;
}

function inputLine({ name, required, secret, choices, default: preset, description = '' }: LaunchInput): string {
  const traits = [
    required && 'required',
    secret && 'secret',
    choices?.join(' | '),
    preset && `default ${preset}`,
  ].filter(Boolean);
  return `    --arg ${summary(`${name}=… ${traits.length > 0 ? `(${traits.join(', ')}) ` : ''}${description}`)}`;
}

async function search(words: string[], options: Options): Promise<void> {
  const registry = new Registry();
  try {
    const found = await registry.search(words.join(' '), options.limit, { signal: interruptSignal() });
    if (options.json) return printJson(found);
    for (const server of found.servers) print(`${headline(server)}\n  ${summary(server.description)}`);
    if (found.servers.length === 0) note('No server matches. Try other words.');
    note(found.snapshot.note + (found.snapshot.complete ? '' : ' `sonde registry sync` finishes it.'));
  } finally {
    registry.stop();
  }
}

async function sync(): Promise<void> {
  const registry = new Registry(
    ({ servers }) => process.stderr.isTTY && process.stderr.write(`${plural(servers, 'server')}\r`),
  );
  try {
    const failure = await registry.refresh({ waitMs: Infinity, signal: interruptSignal() });
    if (failure) throw new SondeError(failure);
    print(`The snapshot is up to date, and holds ${plural(registry.status().servers, 'server')}.`);
  } finally {
    registry.stop();
  }
}

async function show(name: string, options: Options): Promise<void> {
  const server = describeServer(await new Registry().lookUp(name, interruptSignal()));
  if (options.json) return printJson(server);
  print([headline(server), inert(server.description), inert(server.website ?? '')].filter(Boolean).join('\n'));
  for (const [index, { kind, source, inputs, unavailable = '' }] of server.options.entries()) {
    print(
      [`  --option ${index + 1}: ${summary(`${kind} ${source} ${unavailable}`)}`, ...inputs.map(inputLine)].join('\n'),
    );
  }
}

async function confirm(question: string, spec: ServerSpec): Promise<void> {
  note(`${launchLine(spec)}\nThe Registry does not review what it lists.`, 'reset');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`${question} [y/N] `).finally(() => terminal.close());
  if (!/^y/i.test(answer.trim())) throw new SondeError({ code: 'declined', message: 'Not approved.', fix: '' });
}

async function approveServer(name: string, options: Options): Promise<void> {
  if (options.revoke) return print(`Revoked ${plural(revokeApprovals(name), 'approval')}.`);
  const values = options.arg ? valuesOf(options) : (lastRequest(name) ?? {});
  const spec = launchForAgent(await new Registry().lookUp(name), values);
  if (process.stdin.isTTY && !options.yes) await confirm('Let agents run this command with your permissions?', spec);
  approve(name, spec);
  print(`Agents may now run: ${inert(launchLine(spec))}`);
}

async function save(spec: ServerSpec): Promise<void> {
  const workspace = new (await import('#core/workspace/workspace.ts')).Workspace();
  const { name } = await (await import('#core/discovery/registry/save.ts')).saveOnce(workspace, spec);
  note(`Saved. Use it in the app, or with --saved ${name}.`);
}

async function start(name: string, options: Options): Promise<void> {
  const spec = launchForPerson(await new Registry().lookUp(name), (options.option ?? 1) - 1, valuesOf(options));
  redactor.addServer(spec);
  if (!options.yes && !isApproved(name, spec)) {
    if (!process.stdin.isTTY) {
      throw usageError(
        `This needs your approval: ${launchLine(spec)}`,
        `Add --yes, or run \`sonde registry approve ${name}\` first.`,
      );
    }
    await confirm(spec.url ? 'Connect to it?' : 'Run this command with your permissions?', spec);
  }
  audit({ tool: 'sonde registry start', decision: 'launched', server: name, spec });
  const timeoutMs = options.timeout ?? START_TIMEOUT_MS;
  const results = await discoverServers([spec], { prepare: () => spec, timeoutMs, signal: interruptSignal() });
  for (const found of results) {
    const [error] = found.errors;
    if (!found.identity && error) throw new SondeError(withLaunchHint(error));
    if (options.json) printJsonText(resultsText(results, redactor));
    else printDiscovery(found);
  }
  if (options.save) await save(spec);
}

export function register(program: Command): void {
  const registry = program
    .command('registry')
    .summary('find and start servers from the MCP Registry')
    .description('Finds and starts servers from the MCP Registry. SONDE_REGISTRY_URL picks another one.');
  const withValues = (verb: string, about: string): Command =>
    registry
      .command(verb)
      .description(about)
      .argument('<name>', 'its exact name, such as com.example/tides')
      .option('--arg <K=V>', 'a value that it asks for; can be repeated', collect)
      .option('--yes', 'do not ask');
  registry
    .command('search')
    .description('search names and descriptions')
    .argument('<query...>', 'a few words')
    .option('--limit <n>', 'the most matches to show', positiveInteger, 8)
    .option('--json', 'print JSON')
    .action(search);
  registry.command('sync').description('bring the local snapshot fully up to date').action(sync);
  registry
    .command('show')
    .description('show the ways to run a server, and the values that each asks for')
    .argument('<name>', 'its exact name')
    .option('--json', 'print JSON')
    .action(show);
  withValues('start', 'start a server, list what it offers, and save it')
    .option('--option <n>', 'which of the ways that `show` lists', positiveInteger)
    .option('--timeout <ms>', 'how long to wait for it', positiveInteger)
    .option('--no-save', 'do not add it to the saved servers')
    .option('--json', 'print a discovery result')
    .action(start);
  withValues('approve', 'let agents start one exact command: the last that one asked for, unless --arg is given')
    .option('--revoke', "take back this server's approvals")
    .action(approveServer);
}
