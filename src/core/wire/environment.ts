import { delimiter } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { ServerSpec } from '#shared/server.ts';

/** What the SDK, and so most clients, pass to a server. Listed here so that a server can start while the SDK loads. */
const POSIX_NAMES = /^(?:HOME|LOGNAME|PATH|SHELL|TERM|USER)$/;
const WINDOWS_NAMES =
  /^(?:APPDATA|COMSPEC|HOMEDRIVE|HOMEPATH|LOCALAPPDATA|PATH|PATHEXT|PROCESSOR_ARCHITECTURE|PROGRAMDATA|PROGRAMFILES|PROGRAMFILES\(X86\)|PROGRAMW6432|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE|WINDIR)$/i;
const PROXY_LOCALE_AND_CA =
  /^(?:(?:HTTPS?|ALL|NO)_PROXY|LANG|LANGUAGE|LC_\w+|NODE_EXTRA_CA_CERTS|SSL_CERT_(?:FILE|DIR)|(?:REQUESTS|CURL)_CA_BUNDLE)$/i;

export function childEnvironment(
  { env, options }: Pick<ServerSpec, 'env' | 'options'>,
  host: NodeJS.ProcessEnv = process.env,
  platform: NodeJS.Platform = process.platform,
): Record<string, string> {
  const isWindows = platform === 'win32';
  const basics = isWindows ? WINDOWS_NAMES : POSIX_NAMES;
  const fold = (name: string): string => (isWindows ? name.toUpperCase() : name);
  const own = new Set(Object.keys(env).map(fold));
  const inherited = Object.entries(host).filter(
    (entry): entry is [string, string] =>
      entry[1] !== undefined &&
      !own.has(fold(entry[0])) &&
      // It would turn a server that is an Electron app into a bare Node.
      entry[0] !== 'ELECTRON_RUN_AS_NODE' &&
      (options?.inheritEnv === true || basics.test(entry[0]) || PROXY_LOCALE_AND_CA.test(entry[0])),
  );
  return { ...Object.fromEntries(inherited), ...env };
}

const LOGIN_SHELL_TIMEOUT_MS = 5000;

/** An app started from a dock or menu misses what the user's profile adds to PATH, such as nvm's or Homebrew's folders. */
export async function adoptLoginShellPath(): Promise<void> {
  const fromTerminal = !['', 'dumb', 'linux'].includes(process.env.TERM ?? '');
  if (process.platform === 'win32' || fromTerminal) return;
  const { shellEnv } = await import('shell-env');
  const login = await Promise.race([
    shellEnv(process.env.SHELL).catch(() => undefined),
    delay(LOGIN_SHELL_TIMEOUT_MS, undefined, { ref: false }),
  ]);
  const folders = [login?.PATH, process.env.PATH].flatMap((path) => path?.split(delimiter) ?? []);
  process.env.PATH = [...new Set(folders)].join(delimiter);
}
