import type { Command } from 'commander';
import { loadMock } from '#core/capture/load-mock.ts';
import { LineSplitter } from '#core/wire/line-splitter.ts';
import { note, print } from '../terminal.ts';

async function serve(capture: string, { name }: { name?: string }): Promise<void> {
  const mock = await loadMock(capture, name, (message) => note(message, 'yellow'));
  if (process.stdin.isTTY)
    note('Serving on stdin and stdout. Put this command in a client’s config, or end it with Ctrl-C.');
  const lines = new LineSplitter((line) => {
    const reply = mock.answer(typeof line === 'string' ? line : Buffer.from(line).toString());
    if (reply !== undefined) print(reply);
  });
  process.stdin.on('data', (chunk: Buffer) => lines.push(chunk)).on('end', () => lines.flush());
}

export function register(program: Command): void {
  program
    .command('mock')
    .summary('serve a recording as a server')
    .description(
      'Serves a capture on stdio. A request gets the reply recorded for the same method and arguments, or an error that says there is none.',
    )
    .argument('<capture>', 'a file from `sonde tap --out`, or exported from Traffic')
    .option('--name <name>', 'which server, for a capture of several')
    .action(serve);
}
