import type { Command } from 'commander';
import { usageError } from '#shared/problem.ts';
import { changedEntries } from '#core/doctor/diff/diff.ts';
import { parseSnapshot, readSnapshot } from '#core/doctor/snapshot.ts';
import { summarizeChanges, type Change } from '#shared/doctor/changes.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { liveSnapshotText } from '../live-snapshot.ts';
import { hasTarget, withTarget, type TargetOptions } from '../target.ts';
import { EXIT, paint, print, printJson, oneLine } from '../terminal.ts';

function changeLines({ breaking, message, before, after }: Change): string[] {
  const quoted = (sign: string, text = ''): string => showInvisible(text).replace(/^/gm, `      ${sign} `);
  return [
    `  ${breaking ? paint('red', 'breaking') : paint('dim', 'changed ')}  ${oneLine(showInvisible(message))}`,
    ...(before ? [paint('red', quoted('-', before))] : []),
    ...(after ? [paint('green', quoted('+', after))] : []),
  ];
}

async function diff(
  oldFile: string,
  newFile: string | undefined,
  options: TargetOptions & { json?: boolean },
): Promise<void> {
  if (hasTarget(options) === (newFile !== undefined)) {
    throw usageError(
      'Give one thing to compare with.',
      'Name a second snapshot, or a server with --config, --server, --url or --saved.',
    );
  }
  const before = readSnapshot(oldFile);
  const after = newFile === undefined ? parseSnapshot(await liveSnapshotText(options)) : readSnapshot(newFile);
  const entries = changedEntries(before, after);
  const changes = entries.flatMap((entry) => entry.changes);
  if (changes.some(({ breaking }) => breaking)) process.exitCode = EXIT.failed;
  if (options.json) return printJson({ changes });
  for (const { kind, subject, changes: own } of entries) {
    const title = kind === 'server' ? kind : `${kind} ${oneLine(showInvisible(subject))}`;
    print([paint('bold', title), ...own.flatMap(changeLines), ''].join('\n'));
  }
  print(`${summarizeChanges(changes)}.`);
}

export function register(program: Command): void {
  withTarget(program.command('diff'))
    .summary('find breaking changes since a snapshot')
    .description(
      'Compares a snapshot with another, or with a live server. It exits with 1 on a change that breaks callers or cannot be judged.',
    )
    .argument('<old>', 'a file from "sonde snapshot"')
    .argument('[new]', 'a later one, in place of a target')
    .option('--json', 'print the changes as JSON')
    .addHelpText('after', '\nExample:\n  sonde diff catalog.json --server "node server.js"')
    .action(diff);
}
