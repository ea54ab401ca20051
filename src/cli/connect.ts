import type { Frame } from '#shared/frame.ts';
import type { ServerSpec } from '#shared/server.ts';
import { type ConnectOptions, type Connection, withConnection } from '#core/connection/connection.ts';
import { type ClientOptions, clientFlags, startLogging } from './client-flags.ts';
import { browserSignIn, storedSignIn } from './sign-in.ts';
import { singleTarget, type TargetOptions } from './target.ts';
import { interruptSignal, printProblem, redactor } from './terminal.ts';

/** Warns once of each kind of fault on the wire, such as log text on stdout. */
function findingReporter(server: string): (frame: Frame) => void {
  const reported = new Set<string>();
  return ({ finding, direction, kind, pairId, text }) => {
    // An HTTP failure is the request's own error.
    if (kind === 'http' && pairId !== undefined) return;
    if (!finding || direction !== 'in' || reported.has(finding.code)) return;
    reported.add(finding.code);
    const details = redactor.redact(text.slice(0, 20_000)).slice(0, 300);
    printProblem({ ...finding, message: `${server}: ${finding.message}`, details }, 'warning');
  };
}

/** How every verb connects: with the timeout, Ctrl-C, warnings and stored tokens of the command. */
export function connectOptions(spec: ServerSpec, options: TargetOptions): ConnectOptions {
  return {
    signal: interruptSignal(),
    timeoutMs: options.timeout,
    onFrame: findingReporter(spec.name),
    auth: storedSignIn,
  };
}

/** Connects to the one server that the flags name, for the length of `work`. At a terminal it may sign in. */
export async function withTargetConnection<Result>(
  options: TargetOptions & ClientOptions,
  work: (connection: Connection) => Promise<Result>,
  own: ConnectOptions = {},
): Promise<Result> {
  const { spec, ...client } = clientFlags(await singleTarget(options), options);
  const auth = process.stderr.isTTY && !process.env.CI ? browserSignIn() : storedSignIn;
  return withConnection(spec, { ...connectOptions(spec, options), ...client, auth, ...own }, async (connection) => {
    await startLogging(connection, options);
    return work(connection);
  });
}
