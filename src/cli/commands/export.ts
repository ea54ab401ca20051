import { type Command, Option } from 'commander';
import { CLIENT_IDS, clientName } from '#shared/config/client-names.ts';
import { SHELLS, type Shell } from '#shared/config/command-line.ts';
import { EXPORT_FORMS, type ExportForm, type ExportRemarks } from '#shared/config/export.ts';
import { usageError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { clientFormat } from '#core/config/clients/index.ts';
import { exportConfig } from '#core/config/export.ts';
import { type TargetOptions, targetSpecs, withTarget } from '../target.ts';
import { inert, note, paint, print } from '../terminal.ts';

interface Options extends TargetOptions {
  client?: string;
  as?: ExportForm;
  shell?: Shell;
  placeholders?: boolean;
  write?: boolean;
  dryRun?: boolean;
  project?: string;
  file?: string;
  undo?: boolean;
}

function showRemarks({ notes, secrets }: ExportRemarks): void {
  for (const text of notes) note(`note: ${text}`, 'yellow');
  if (secrets.length > 0)
    note(`note: This holds secrets (${secrets.join(', ')}). Add --placeholders to leave them out.`, 'yellow');
}

async function install(servers: ServerSpec[], client: string, options: Options): Promise<void> {
  const { planInstall } = await import('#core/config/install.ts');
  const change = await planInstall(servers, client, { ...options, projectDir: options.project });
  if (!change.diff) return note(`${change.file} already says this.`);
  print(paint('bold', `--- ${change.file}\n+++ ${change.file}`));
  for (const line of change.diff.split('\n'))
    print(paint(({ '+': 'green', '-': 'red' } as const)[line[0] ?? ''] ?? 'dim', line));
  showRemarks(change);
  if (options.dryRun) return note('Nothing was written.');
  const { backup } = (await import('#core/config/file-change.ts')).applyChange(change);
  note(`Wrote ${change.file}. Restart ${clientName(client)} to load it.`, 'reset');
  note(`${backup ? `Its backup is ${backup}. ` : ''}To undo: sonde export --undo`);
}

async function run(options: Options): Promise<void> {
  if (options.undo) {
    const { file, backup } = (await import('#core/config/file-change.ts')).undoChange();
    return note(`${backup ? 'Restored' : 'Removed'} ${file}.`, 'reset');
  }
  if (!options.client) throw usageError('Name the client with --client.', `Use one of: ${CLIENT_IDS.join(', ')}.`);
  const client = clientFormat(options.client).id;
  const installs = options.write || options.dryRun;
  if (!installs && (options.file ?? options.project) !== undefined) {
    throw usageError(
      '--file and --project say where to install.',
      'Add --write, or --dry-run to see the change first.',
    );
  }
  const servers = await targetSpecs(options);
  if (installs) return install(servers, client, options);
  const exported = await exportConfig(servers, client, { ...options, form: options.as });
  process.stdout.write(process.stdout.isTTY ? inert(exported.text) : exported.text);
  showRemarks(exported);
}

export function register(program: Command): void {
  withTarget(program.command('export'))
    .summary('write a config for a client, or install into it')
    .description('Prints a config for a client, or with --write installs it. Starts nothing.')
    .option('--client <id>', CLIENT_IDS.join(', '))
    .addOption(
      new Option('--as <form>', "file text (the default), the client's add command, or its install link")
        .choices(EXPORT_FORMS)
        .conflicts(['write', 'dryRun']),
    )
    .addOption(new Option('--shell <shell>', 'what to quote a command for (default: yours)').choices(SHELLS))
    .option('--placeholders', 'write variables in place of secrets')
    .option('--write', "install into the client's file, show the difference and keep a backup")
    .option('--dry-run', 'show what --write would change')
    .option('--project <dir>', "install into this project's file, not the user's")
    .addOption(new Option('--file <file>', 'install into this file').conflicts('project'))
    .addOption(
      new Option('--undo', "undo Sonde's latest change to a client's file").conflicts([
        'client',
        'write',
        'dryRun',
        'file',
        'project',
      ]),
    )
    .addHelpText('after', '\nExample:\n  sonde export --config .vscode/mcp.json --client codex --write')
    .action(run);
}
