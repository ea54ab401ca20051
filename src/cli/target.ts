import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type Choice, chooseServers } from '#core/config/choose.ts';
import { specFromCommandLine, specFromUrl } from '#shared/config/command-line.ts';
import { usageError } from '#shared/problem.ts';
import { NETWORK_SETTINGS, OAUTH_SETTINGS, type RemoteSettings, settingEntries } from '#shared/remote.ts';
import { secretNamesIn, isSecretName } from '#shared/secrets.ts';
import { type Revision, REVISIONS, type ServerSpec } from '#shared/server.ts';
import { resolveServer, mapVariables } from '#core/config/resolve.ts';
import { collect, pairsOf, positiveInteger } from './flags.ts';
import { printProblem, redactor, note } from './terminal.ts';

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

function envOf({ env }: Pick<TargetOptions, 'env'>): Record<string, string> {
  return Object.fromEntries(pairsOf('--env', env));
}

function headersOf({ header }: TargetOptions): Record<string, string> {
  return Object.fromEntries(pairsOf('--header', header, ':').map(([name, value]) => [name.trim(), value.trim()]));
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

/** The spec with the flags that adjust a server, whichever way it was named. */
export function withFlags(spec: ServerSpec, options: TargetOptions, env = envOf(options)): ServerSpec {
  const adjusted =
    spec.transport === 'stdio'
      ? { ...spec, env: { ...spec.env, ...env }, cwd: options.cwd === undefined ? spec.cwd : resolve(options.cwd) }
      : withRemoteFlags({ ...spec, headers: { ...spec.headers, ...headersOf(options) } }, options);
  return withClientFlags(adjusted, options);
}

/** A value that some of the servers ask for by name is theirs alone, since it is often a key. */
function envFor(specs: ServerSpec[], options: TargetOptions): Record<string, string>[] {
  const asked = specs.map((spec) => {
    const names = new Set<string>();
    mapVariables(spec, ({ name }) => void (Object.hasOwn(process.env, name) || names.add(name)));
    return names;
  });
  const pairs = pairsOf('--env', options.env);
  const isAnswer = new Set(pairs.map(([name]) => name).filter((name) => asked.some((names) => names.has(name))));
  return asked.map((own) => Object.fromEntries(pairs.filter(([name]) => own.has(name) || !isAnswer.has(name))));
}

/** Refuses to hand one credential to the servers of several sites. */
export function checkHeaderReach(specs: ServerSpec[], options: TargetOptions): void {
  const sites = new Set(specs.flatMap(({ url }) => (url ? (URL.parse(url)?.origin ?? url) : [])));
  const [secret] = Object.entries(headersOf(options)).find(([name]) => isSecretName(name)) ?? [];
  if (secret === undefined || sites.size < 2) return;
  throw usageError(
    `--header would send ${secret} to ${sites.size} different sites.`,
    "Choose the server that it is for with --name, or put the header in that server's entry.",
  );
}

export function hasTarget({ config, server, url, saved }: TargetOptions): boolean {
  return [config, server, url, saved].some((flag) => flag !== undefined);
}

async function configServers(file: string, choice: Choice): Promise<ServerSpec[]> {
  const config = await (await import('#core/config/read.ts')).readConfigFile(file);
  const { specs, problems } = chooseServers(config, file, choice);
  for (const problem of problems) printProblem(problem, 'warning');
  return specs;
}

async function savedServers(name: string, values: Record<string, string>): Promise<ServerSpec[]> {
  const [{ Workspace }, { secrets }] = await Promise.all([
    import('#core/workspace/workspace.ts'),
    import('./secrets.ts'),
  ]);
  const workspace = new Workspace(secrets);
  const all = await workspace.servers();
  const found = all.filter(({ spec }) => spec.name === name);
  const [only] = found;
  if (!only) {
    const known = all.map(({ spec }) => spec.name).join(', ');
    throw usageError(`There is no server named "${name}" in the app.`, `Known servers: ${known || 'none'}.`);
  }
  if (found.length === 1) {
    const spec = await workspace.unsealed(only, values);
    if (!JSON.stringify(spec).includes('{{')) return [spec];
    const { Environments, expandServer } = await import('#core/collections/environments.ts');
    return [expandServer(spec, await new Environments(secrets).activeScope(redactor))];
  }
  const places = found.map(({ file }) => file ?? 'added in the app').join(', ');
  throw usageError(
    `Several saved servers are named "${name}": ${places}.`,
    'Choose one with --config FILE --name NAME.',
  );
}

/** The servers that the flags name, with variables unexpanded: the form to list or export. */
export async function targetSpecs(
  options: TargetOptions,
  { withUnreadable }: Pick<Choice, 'withUnreadable'> = {},
): Promise<ServerSpec[]> {
  const { config, server, url, saved, name: names } = options;
  if ([config, server, url, saved].filter((flag) => flag !== undefined).length !== 1) {
    throw usageError(
      'Name the server in exactly one way.',
      'Use --config FILE, --server "COMMAND LINE", --url URL or --saved NAME.',
    );
  }
  let specs: ServerSpec[];
  if (config !== undefined) specs = await configServers(config, { names, withUnreadable });
  else if (saved !== undefined) specs = await savedServers(saved, envOf(options));
  else {
    const spec = url === undefined ? specFromCommandLine(server ?? '') : specFromUrl(url);
    specs = [{ ...spec, name: names?.[0] ?? spec.name }];
  }
  checkHeaderReach(specs, options);
  const envs = envFor(specs, options);
  const adjusted = specs.map((spec, index) => withFlags(spec, options, envs[index]));
  for (const spec of adjusted) redactor.addServer(spec);
  return adjusted;
}

/** A spec as it is started. Throws when a value is missing, so with several servers call it inside each one's own task. */
export function startable(unresolved: ServerSpec, options: Pick<TargetOptions, 'env'>): ServerSpec {
  const { spec, missing } = resolveServer(unresolved, { values: envOf(options) });
  const names = [...missing.map(({ name }) => name), ...secretNamesIn(spec)];
  if (names.length > 0) {
    const flags = names.map((name) => `--env ${name}=VALUE`).join(' ');
    throw usageError(`"${spec.name}" needs a value for ${names.join(', ')}.`, `Pass it with ${flags}.`);
  }
  redactor.addServer(spec);
  return spec;
}

/** Claude Code's file can hold one name for several projects. It takes the current project's, or else the user's own. */
function amongNamesakes(specs: ServerSpec[]): ServerSpec {
  const folderOf = ({ origin }: ServerSpec): string | null => (origin?.projectDir ? resolve(origin.projectDir) : null);
  const [spec, ...others] =
    [process.cwd(), null]
      .map((folder) => specs.filter((each) => folderOf(each) === folder))
      .find((found) => found.length > 0) ?? [];
  if (spec && others.length === 0) {
    note(`Using the "${spec.name}" of ${folderOf(spec) ?? 'all projects'}.`);
    return spec;
  }
  const message = `The config has several servers named "${specs[0]?.name}".`;
  const folders = specs.map(folderOf).join(', ');
  throw usageError(message, spec ? 'Rename one.' : `Run this in the project of the one that you mean: ${folders}.`);
}

/** For a verb that works on one server. */
export async function singleTarget(options: TargetOptions): Promise<ServerSpec> {
  const specs = await targetSpecs(options);
  const names = [...new Set(specs.map(({ name }) => name))];
  if (names.length > 1)
    throw usageError('The config has several servers.', `Choose one with --name: ${names.join(', ')}.`);
  return startable(specs.length === 1 && specs[0] ? specs[0] : amongNamesakes(specs), options);
}
