import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { specFromCommandLine, specFromUrl } from '#shared/config/command-line.ts';
import { usageError } from '#shared/problem.ts';
import { NETWORK_SETTINGS, OAUTH_SETTINGS, type RemoteSettings, settingEntries } from '#shared/remote.ts';
import { secretNamesIn } from '#shared/secrets.ts';
import { type Revision, REVISIONS, type ServerSpec } from '#shared/server.ts';
import { resolveServer } from '#core/config/resolve.ts';
import { collect, pairsOf, positiveInteger } from './flags.ts';
import { printProblem, redactor } from './terminal.ts';

export interface TargetOptions extends RemoteSettings {
  config?: string;
  name?: string[];
  server?: string;
  url?: string;
  header?: string[];
  transport?: 'http' | 'sse';
  saved?: string;
  env?: string[];
  cwd?: string;
  timeout?: number;
  revision?: Revision;
  clientName?: string;
}

const REMOTE_SETTINGS = settingEntries({ ...NETWORK_SETTINGS, ...OAUTH_SETTINGS });

/** Adds the TARGET flags to a verb. */
export function withTarget(command: Command): Command {
  command
    .showHelpAfterError(
      '(name a server with --config FILE, --server "COMMAND LINE" or --url URL; add --help for usage)',
    )
    .optionsGroup('Target (one of --config, --server, --url and --saved):')
    .option('--config <file>', "a client's config file")
    .option('--name <name>', 'only this server of the config; can be repeated', collect)
    .option('--server <command line>', 'a stdio server to start')
    .option('--url <url>', 'a remote server')
    .option('--header <"K: V">', 'an HTTP header; can be repeated', collect)
    .option('--saved <name>', 'a server from the app')
    .option('--env <K=V>', 'a variable for the server, or a value for one in its config; can be repeated', collect)
    .option('--cwd <dir>', "the server's working folder")
    .option('--timeout <ms>', 'how long to wait for the server', positiveInteger)
    .addOption(new Option('--revision <date>', 'speak only this protocol revision').choices(REVISIONS))
    .option('--client-name <name>', 'the name that Sonde gives itself')
    .optionsGroup('For a server at a URL:')
    .addOption(new Option('--transport <kind>', 'which to try first').choices(['http', 'sse']));
  for (const [, { flag, help, choices }] of REMOTE_SETTINGS)
    command.addOption(choices ? new Option(flag, help).choices(choices) : new Option(flag, help));
  return command.optionsGroup('Options:');
}

function withRemoteFlags(spec: ServerSpec, options: TargetOptions): ServerSpec {
  const given = REMOTE_SETTINGS.flatMap(([key]) => (options[key] === undefined ? [] : [[key, options[key]]]));
  const remote = { ...spec.options?.remote, ...Object.fromEntries(given) };
  const transport = options.transport ?? spec.transport;
  return { ...spec, transport, ...(given.length > 0 && { options: { ...spec.options, remote } }) };
}

function withClientFlags(spec: ServerSpec, { revision, clientName }: TargetOptions): ServerSpec {
  if (!revision && !clientName) return spec;
  const client = clientName ? { ...spec.options?.client, name: clientName } : spec.options?.client;
  return { ...spec, options: { ...spec.options, revision: revision ?? spec.options?.revision, client } };
}

export function hasTarget({ config, server, url, saved }: TargetOptions): boolean {
  return [config, server, url, saved].some((flag) => flag !== undefined);
}

function pick<Item>(items: Item[], nameOf: (item: Item) => string, names: string[], where: string): Item[] {
  const known = items.map(nameOf);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return items.filter((item) => names.includes(nameOf(item)));
  throw usageError(
    `There is no server named "${unknown}" in ${where}.`,
    `Known servers: ${known.join(', ') || 'none'}.`,
  );
}

async function configServers(file: string, names: string[] | undefined): Promise<ServerSpec[]> {
  const { servers, problems } = await (await import('#core/config/read.ts')).readConfigFile(resolve(file));
  for (const problem of problems) printProblem(problem, 'warning');
  if (names) return pick(servers, ({ name }) => name, names, file);
  const enabled = servers.filter(({ disabled }) => !disabled);
  if (enabled.length > 0) return enabled;
  throw usageError(`${file} has no enabled server.`, 'Add one, or choose a disabled one with --name.');
}

async function savedServers(name: string, values: Record<string, string>): Promise<ServerSpec[]> {
  const workspace = new (await import('#core/workspace/workspace.ts')).Workspace();
  const found = pick(await workspace.servers(), ({ spec }) => spec.name, [name], 'the app');
  const [only] = found;
  if (only && found.length === 1) {
    const spec = await workspace.unsealed(only, values);
    if (!JSON.stringify(spec).includes('{{')) return [spec];
    const { Environments, expandServer } = await import('#core/collections/environments.ts');
    return [expandServer(spec, await new Environments().activeScope(redactor))];
  }
  const places = found.map(({ file }) => file ?? 'added in the app').join(', ');
  throw usageError(
    `Several saved servers are named "${name}": ${places}.`,
    'Choose one with --config FILE --name NAME.',
  );
}

/** The servers that the flags name, with variables unexpanded: the form to list or export. */
export async function targetSpecs(options: TargetOptions): Promise<ServerSpec[]> {
  const { config, server, url, saved, name: names } = options;
  if ([config, server, url, saved].filter((flag) => flag !== undefined).length !== 1) {
    throw usageError(
      'Name the server in exactly one way.',
      'Use --config FILE, --server "COMMAND LINE", --url URL or --saved NAME.',
    );
  }
  const env = Object.fromEntries(pairsOf('--env', options.env));
  const headers = Object.fromEntries(
    pairsOf('--header', options.header, ':').map(([key, value]) => [key.trim(), value.trim()]),
  );
  let specs: ServerSpec[];
  if (config !== undefined) specs = await configServers(config, names);
  else if (saved !== undefined) specs = await savedServers(saved, env);
  else {
    const spec = url === undefined ? specFromCommandLine(server ?? '') : specFromUrl(url);
    specs = [{ ...spec, name: names?.[0] ?? spec.name }];
  }
  const adjusted = specs.map((spec) =>
    spec.transport === 'stdio'
      ? { ...spec, env: { ...spec.env, ...env }, cwd: options.cwd === undefined ? spec.cwd : resolve(options.cwd) }
      : withRemoteFlags({ ...spec, headers: { ...spec.headers, ...headers } }, options),
  );
  for (const spec of adjusted) redactor.addServer(spec);
  return adjusted.map((spec) => withClientFlags(spec, options));
}

/** A spec as it is started. Throws when a value is missing, so with several servers call it inside each one's own task. */
export function startable(unresolved: ServerSpec, options: Pick<TargetOptions, 'env'>): ServerSpec {
  const { spec, missing } = resolveServer(unresolved, { values: Object.fromEntries(pairsOf('--env', options.env)) });
  const names = [...missing.map(({ name }) => name), ...secretNamesIn(spec)];
  if (names.length > 0) {
    const flags = names.map((name) => `--env ${name}=VALUE`).join(' ');
    throw usageError(`"${spec.name}" needs a value for ${names.join(', ')}.`, `Pass it with ${flags}.`);
  }
  redactor.addServer(spec);
  return spec;
}

/** For a verb that works on one server. */
export async function singleTarget(options: TargetOptions): Promise<ServerSpec> {
  const [spec, ...others] = await targetSpecs(options);
  if (spec && others.length === 0) return startable(spec, options);
  const names = [spec, ...others].map((each) => each?.name).join(', ');
  throw usageError('The config has several servers.', `Choose one with --name: ${names}.`);
}
