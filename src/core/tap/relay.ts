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

/** Resolves once all that was written has left, or the reader has gone. */
function flushed(stream: Writable): Promise<unknown> {
  return new Promise((done) => (stream.writableLength === 0 ? done(null) : stream.write('', done)));
}

/**
 * Passes every byte between a client and its server, and shows each chunk to `observe`, which must not throw.
 * Resolves once the server has ended and its output has been handed on. Rejects if it cannot be started.
 */
export async function relay(
  client: ClientStreams,
  server: ChildProcessWithoutNullStreams,
  observe: (channel: Channel, chunk: Buffer) => void,
): Promise<Ending> {
  let isQuiet = false;
  const observer = (channel: Channel) => (chunk: Buffer) => {
    if (channel === 'stdout') isQuiet = false;
    observe(channel, chunk);
  };
  carry(client.stdin, server.stdin, observer('stdin'), true);
  carry(server.stdout, client.stdout, observer('stdout'), true);
  carry(server.stderr, client.stderr, observer('stderr'), false);
  const ending = await new Promise<Ending>((resolve, reject) => {
    server.on('error', reject);
    server.once('exit', (code, signal) => {
      const finish = (): void => {
        clearInterval(timer);
        resolve({ code, signal });
      };
      const timer = setInterval(() => {
        const isHeldUp = client.stdout.writableLength + client.stderr.writableLength > 0;
        if (isQuiet && !isHeldUp) finish();
        isQuiet = !isHeldUp;
      }, LINGER_MS);
      server.once('close', finish);
    });
  });
  await Promise.all(
    [client.stdout, client.stderr].map((stream) => (stream.writableEnded ? undefined : flushed(stream))),
  );
  return ending;
}
