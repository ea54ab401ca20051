// Which server a collection made from a recording should run against.
import { isDeepStrictEqual } from 'node:util';
import { escapeBraces } from '#shared/collections/variables.ts';
import { specFromCommandLine } from '#shared/config/command-line.ts';
import type { Frame } from '#shared/frame.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { withoutTap } from '#shared/tap-entry.ts';
import type { TapSession } from '#core/capture/format.ts';
import { mapValues } from '#core/config/resolve.ts';
import type { Workspace } from '#core/workspace/workspace.ts';

/** Where the recording or the entry holds a reference, the two cannot be compared. */
const agrees = (written: string | null | undefined, seen = ''): boolean =>
  written === seen || /\$\{|^~/.test(`${written}${seen}`);

function startedSession({ command, args, env }: ServerSpec, session: TapSession): boolean {
  return (
    agrees(command, session.command) &&
    args.length === session.args.length &&
    args.every((arg, at) => agrees(arg, session.args[at])) &&
    Object.entries(session.env).every(([key, value]) => !Object.hasOwn(env, key) || agrees(env[key], value))
  );
}

/** What an export from Traffic says of its server: the line that started it, or the URL that was posted to. */
export function serverNamedBy({ kind, direction, text, http }: Frame): ServerSpec | undefined {
  if (kind === 'request' && direction === 'out' && http) return serverSpec({ name: '', url: http.url });
  try {
    return kind === 'event' && text.startsWith('Started ')
      ? specFromCommandLine(text.slice('Started '.length))
      : undefined;
  } catch {
    return undefined;
  }
}

/** The user's own entry comes first, since it has the secrets and variables that a recording lacks. */
export async function recordedServer(
  workspace: Workspace,
  name: string,
  session?: TapSession,
  named?: ServerSpec,
): Promise<ServerSpec | undefined> {
  const namesakes = (await workspace.servers()).filter(({ spec }) => spec.name === name);
  const own = (await Promise.all(namesakes.map((server) => workspace.unsealed(server)))).map(
    (spec) => withoutTap(spec) ?? spec,
  );
  const literally = (spec: ServerSpec): ServerSpec => mapValues({ ...spec, name }, (text) => escapeBraces(text));
  if (!session) return own.length === 1 ? own[0] : named && literally(named);
  const { command, args, env, cwd } = session;
  const recorded = literally(serverSpec({ name, command, args, env, cwd }));
  const [first, ...others] = own.filter((spec) => startedSession(spec, session));
  const isClear = first && others.every((other) => isDeepStrictEqual(other.env, first.env));
  return isClear ? { ...first, cwd, env: { ...recorded.env, ...first.env } } : recorded;
}
