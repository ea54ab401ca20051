import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';

export type Channel = 'stdin' | 'stdout' | 'stderr';

export interface ClientStreams {
  stdin: Readable;
  stdout: Writable;
  stderr: Writable;
}

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/** How long a process that the server left behind may keep its output open in silence. */
const LINGER_MS = 200;

function carry(from: Readable, to: Writable, observe: (chunk: Buffer) => void, end: boolean): void {
  // Piped first, so that each chunk is on its way before anything else looks at it.
  from.pipe(to, { end });
  from.on('data', observe);
  // When one side goes away the other must notice, just as it would with no tap between them.
  to.on('error', () => from.destroy());
  from.on('error', () => end && to.end());
}

/**
 * Passes every byte between a client and its server, and shows each chunk to `observe`, which must not throw.
 * Resolves once the server has ended and its output has been handed on. Rejects if it cannot be started.
 */
export function relay(
  client: ClientStreams,
  server: ChildProcessWithoutNullStreams,
  observe: (channel: Channel, chunk: Buffer) => void,
): Promise<Ending> {
  let chunks = 0;
  const observer = (channel: Channel) => (chunk: Buffer) => {
    if (channel === 'stdout') chunks++;
    observe(channel, chunk);
  };
  carry(client.stdin, server.stdin, observer('stdin'), true);
  carry(server.stdout, client.stdout, observer('stdout'), true);
  carry(server.stderr, client.stderr, observer('stderr'), false);
  return new Promise((resolve, reject) => {
    server.on('error', reject);
    server.once('exit', (code, signal) => {
      let seen = -1;
      const finish = (): void => {
        clearInterval(timer);
        if (client.stdout.writableLength === 0 || client.stdout.destroyed) resolve({ code, signal });
        else client.stdout.once('error', () => resolve({ code, signal })).end(() => resolve({ code, signal }));
      };
      const timer = setInterval(() => {
        if (seen === chunks && client.stdout.writableLength === 0) finish();
        seen = chunks;
      }, LINGER_MS);
      server.once('close', finish);
    });
  });
}
