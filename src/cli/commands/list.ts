import type { Command } from 'commander';
import { clientName } from '#shared/config/client-names.ts';
import { joinCommandLine } from '#shared/config/command-line.ts';
import type { Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { checkServers } from '#core/config/checks.ts';
import { findConfigs, type FoundConfig } from '#core/config/find.ts';
import { readConfigFile } from '#core/config/read.ts';
import { note, paint, print, printJson, redactor, columnWidth, oneLine } from '../terminal.ts';

interface Options {
  json?: boolean;
  reveal?: boolean;
  project?: string;
}

type Checks = Map<ServerSpec, Problem[]>;
type Hide = <Value>(value: Value) => Value;

function listing(configs: FoundConfig[], checks: Checks, withPlaces: boolean): object {
  const servers = configs.flatMap((config) => config.servers);
  return {
    servers: servers.map(({ name, transport, command, args, env, url, headers, disabled, cwd, envFile, origin }) => ({
      name,
      transport,
      command,
      args,
      env,
      url,
      headers,
      disabled,
      cwd: cwd ?? undefined,
      envFile,
      ...(withPlaces && { client: origin?.client, file: origin?.file, project: origin?.projectDir }),
    })),
    problems: configs.flatMap(({ file, problems, servers: own }) => [
      ...problems.map((problem) => ({ severity: 'error', file, ...problem })),
      ...own.flatMap((spec) =>
        (checks.get(spec) ?? []).map((problem) => ({ severity: 'warning', file, server: spec.name, ...problem })),
      ),
    ]),
  };
}

function configLines({ file, client, servers, problems }: FoundConfig, checks: Checks, hide: Hide): string[] {
  const remark = (indent: string, mark: 'error' | 'warning', { message, fix }: Problem): string =>
    `${indent}${paint(mark === 'error' ? 'red' : 'yellow', `${mark}:`)} ${oneLine(hide(`${message} ${fix}`))}`;
  const width = columnWidth(servers, 32);
  const rows = servers.flatMap((server) => {
    const { name, transport, command, args, url, disabled, origin } = server;
    const target =
      hide(url) ?? joinCommandLine(hide([command ?? '', ...args]), process.platform === 'win32' ? 'cmd' : 'posix');
    const tags = [disabled && 'disabled', origin?.path[0] === 'projects' && origin.projectDir]
      .filter(Boolean)
      .join(', ');
    const row = `  ${paint('bold', oneLine(name).padEnd(width))}  ${transport.padEnd(5)}  ${oneLine(target)}`;
    return [
      tags ? `${row}  ${paint('dim', oneLine(`(${tags})`))}` : row,
      ...(checks.get(server) ?? []).map((problem) => remark('    ', 'warning', problem)),
    ];
  });
  const title =
    client === 'generic' ? oneLine(file) : `${paint('bold', clientName(client))}  ${paint('dim', oneLine(file))}`;
  return [
    title,
    ...(rows.length > 0 ? rows : ['  No servers.']),
    ...problems.map((problem) => remark('  ', 'error', problem)),
  ];
}

async function list(file: string | undefined, options: Options): Promise<void> {
  const configs =
    file === undefined ? await findConfigs(options.project ?? '.') : [{ file, ...(await readConfigFile(file)) }];
  const servers = configs.flatMap((config) => config.servers);
  for (const server of servers) redactor.addServer(server);
  const hide: Hide = (value) => (options.reveal ? value : redactor.redactValue(value));
  const found = checkServers(servers);
  const checks: Checks = new Map(servers.map((server, at) => [server, found[at] ?? []]));
  if (options.json) printJson(hide(listing(configs, checks, file === undefined)));
  else if (configs.length > 0)
    print(configs.map((config) => configLines(config, checks, hide).join('\n')).join('\n\n'));
  else note('No client on this machine has an MCP server set up. To read one file, run: sonde list FILE');
}

export function register(program: Command): void {
  program
    .command('list')
    .summary('list and check the servers in a config, or in every client')
    .description(
      'Lists the servers in a config, or in every client found, with what is likely to go wrong. Starts nothing.',
    )
    .argument('[file]', "any client's config file")
    .option('--project <dir>', 'with no file, also look in this project (default: the current folder)')
    .option('--json', 'print {servers, problems}')
    .option('--reveal', 'show secrets')
    .action(list);
}
