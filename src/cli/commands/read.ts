import { writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { asList, asObject, asString } from '#shared/catalog.ts';
import { formatBytes } from '#shared/format.ts';
import { messageOf, SondeError, usageError } from '#shared/problem.ts';
import { type ClientOptions, withClient } from '../client-flags.ts';
import { withTargetConnection } from '../connect.ts';
import { contentText, printReply } from '../print-reply.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { interruptSignal, note } from '../terminal.ts';

interface Options extends TargetOptions, ClientOptions {
  json?: boolean;
  out?: string;
}

function save(contents: unknown, file: string): void {
  const parts = asList(contents);
  const { text, blob } = asObject(parts[0]);
  const content = asString(text ?? blob);
  if (parts.length !== 1 || content === undefined) {
    const message = `--out needs one text or blob, and the server sent ${parts.length === 1 ? 'neither' : parts.length}.`;
    throw new SondeError({ code: 'not-one-content', message, fix: 'Use --json to get all that it sent.' });
  }
  const bytes = Buffer.from(content, content === text ? 'utf8' : 'base64');
  try {
    writeFileSync(file, bytes);
  } catch (error) {
    throw usageError(`${file} could not be written: ${messageOf(error)}`, 'Choose a file in a folder that exists.');
  }
  note(`Wrote ${formatBytes(bytes.length)} to ${file}`);
}

async function read(uri: string, options: Options): Promise<void> {
  await withTargetConnection(options, async (connection) => {
    const reply = await connection.request('resources/read', JSON.stringify({ uri }), {
      signal: interruptSignal(),
      timeoutMs: options.timeout,
    });
    if (options.out !== undefined && reply.outcome === 'ok') {
      save(reply.result?.contents, options.out);
      if (!options.json) return;
    }
    printReply(reply, options.json, ({ contents }) => asList(contents).map(contentText));
  });
}

export function register(program: Command): void {
  withClient(withTarget(program.command('read')))
    .summary('read a resource')
    .description('Reads a resource and prints its text. A blob is only described: --out saves it.')
    .argument('<uri>', "the resource's URI")
    .option('--out <file>', 'write the text or the decoded blob to a file')
    .option('--json', 'print the result exactly as received')
    .addHelpText(
      'after',
      '\nExample:\n  sonde read demo://resource/dynamic/text/1 --server "npx -y @modelcontextprotocol/server-everything"',
    )
    .action(read);
}
