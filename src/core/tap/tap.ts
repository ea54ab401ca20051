import type { ChildProcess, ChildProcessWithoutNullStreams } from 'node:child_process';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import spawn from 'cross-spawn';
import { joinCommandLine, nameForCommand } from '#shared/config/command-line.ts';
import { serversOwnEnv } from '#shared/tap-entry.ts';
import { dataPath } from '../paths.ts';
import { childEnvironment } from '../wire/environment.ts';
import { describeExit, spawnProblem } from '../wire/launch-problems.ts';
import { Recording, TAPS_FOLDER } from './recording.ts';
import { type Ending, relay } from './relay.ts';

export interface TapOptions {
  out?: string;
  name?: string;
  /** Sonde's data folder. A client does not hand on `SONDE_HOME`, so a watched entry names it. */
  home?: string;
}

const FORWARDED: NodeJS.Signals[] = [
  'SIGINT',
  'SIGTERM',
  'SIGHUP',
  'SIGQUIT',
  'SIGUSR1',
  'SIGUSR2',
  'SIGALRM',
  'SIGBREAK',
];
/** What shells exit with when they find no such command, and when they cannot run it. */
const [NOT_FOUND, NOT_RUNNABLE] = [127, 126];
const SIGNALLED_MS = 1000;
const MAX_OWN_VARIABLES = 12;

/**
 * The variables that the client set for this server, which a collection needs to start it the same way.
 * Where a client hands on its whole environment they cannot be told from the rest, and none is recorded.
 */
function ownVariables(env: Record<string, string>): Record<string, string> {
  const basics = childEnvironment({ env: {} }, env);
  const own = Object.entries(env).filter(
    ([name]) => !(name in basics) && !/^(_|__CF_\w+|PWD|SHLVL|SONDE_HOME)$/.test(name),
  );
  return own.length <= MAX_OWN_VARIABLES ? Object.fromEntries(own) : {};
}

/** Ends this process the way that the server ended. */
function endLike({ code, signal }: Ending): never {
  // Node gives SIGUSR1 a meaning of its own.
  if (signal && signal !== 'SIGUSR1') {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(code ?? 128 + constants.signals[signal ?? 'SIGTERM']);
}

/** Makes what a client does to this process happen to the server. */
function standIn(server: ChildProcess): void {
  let isSignalled = false;
  // Output that nobody reads, or a slow recording, must not keep alive what the client has told to end.
  const endSoon = (): void => {
    const { exitCode: code, signalCode: signal } = server;
    if (isSignalled && (code !== null || signal)) setTimeout(endLike, SIGNALLED_MS, { code, signal });
  };
  server.once('exit', endSoon);
  for (const signal of FORWARDED.filter((name) => name in constants.signals)) {
    process.on(signal, () => {
      isSignalled = true;
      server.kill(signal);
      endSoon();
    });
  }
  // On Windows, Node keeps children in a job object that ends with it.
  if (process.platform === 'win32' || server.pid === undefined) return;
  // SIGKILL cannot be caught, but it closes this pipe with nothing written.
  const watchdog = spawn('/bin/sh', ['-c', 'read ended || kill -9 "$0"', String(server.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  for (const emitter of [watchdog, watchdog.stdin]) emitter?.on('error', () => undefined);
  server.once('exit', () => watchdog.stdin?.end('\n'));
}

/** Stands between this process's client and `command` until that ends, and then ends too. */
export async function tap(command: string, args: string[], options: TapOptions): Promise<never> {
  const env = serversOwnEnv(process.env as Record<string, string>, Boolean(process.versions.electron));
  const warn = (text: string): void => void process.stderr.write(`sonde tap: ${text}\n`);
  // The server starts first: its client is waiting, and the recording is not.
  const server = spawn(command, args, { env, windowsHide: true }) as ChildProcessWithoutNullStreams;
  standIn(server);
  const ended = relay(process, server, (channel, chunk) => recording.observe(channel, chunk));
  const session = {
    id: `${Date.now().toString(36)}-${process.pid}`,
    server: options.name ?? nameForCommand([command, ...args]),
    command,
    args,
    cwd: process.cwd(),
    env: ownVariables(env),
  };
  const folder = options.home ? join(options.home, TAPS_FOLDER) : dataPath(TAPS_FOLDER);
  const recording = new Recording({ session, env, folder, out: options.out && resolve(options.out) }, (reason) =>
    warn(`recording failed, and traffic still flows: ${reason}.`),
  );
  recording.note(`Started ${joinCommandLine([command, ...args], process.platform === 'win32' ? 'cmd' : 'posix')}`);
  try {
    const { code, signal } = await ended;
    await recording.finish(`The server ${describeExit(code, signal)}`, signal ?? `exit ${code}`, Boolean(code));
    endLike({ code, signal });
  } catch (error) {
    const { message, fix } = spawnProblem(error as Error, command, env);
    warn(`${message} ${fix}`);
    await recording.finish(message, 'not started', true);
    endLike({ code: (error as NodeJS.ErrnoException).code === 'ENOENT' ? NOT_FOUND : NOT_RUNNABLE, signal: null });
  }
}
