import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { serverSpec } from '#shared/server.ts';

export const ROOT = resolve(import.meta.dirname, '../..');

/** A config entry for a server in `e2e/servers`. */
export const testServer = (name: string, ...args: string[]) => ({
  command: process.execPath,
  args: [join(ROOT, 'e2e/servers', `${name}.mjs`), ...args],
});

/** A config entry for `@modelcontextprotocol/server-NAME`. */
export const npmServer = (name: string, ...args: string[]) => ({
  command: process.execPath,
  args: [join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});

export const testSpec = (name: string, ...args: string[]) => serverSpec({ name, ...testServer(name, ...args) });

/** An entry as the value of `--server`. */
export const commandLine = ({ command, args }: { command: string; args: string[] }) =>
  joinCommandLine([command, ...args], process.platform === 'win32' ? 'cmd' : 'posix');

/** Starts a server of `e2e/servers` that prints its URL and ends with its stdin. */
export async function startHttpServer(name: string, ...flags: string[]) {
  const { command, args } = testServer(name, ...flags);
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const [line] = await once(child.stdout, 'data');
  return { url: String(line).trim(), stop: () => void child.kill() };
}

export const scratchFolder = () =>
  mkdtempSync(join(process.env.SONDE_HOME ? resolve(process.env.SONDE_HOME, '..') : tmpdir(), 'sonde-'));

// These would lead a test to the developer's own configs, wherever its home folder is.
for (const name of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME', 'CLINE_DIR', 'CLINE_MCP_SETTINGS_PATH'])
  delete process.env[name];

/** The variables that move every home folder to `home`. */
export const homeEnv = (home: string) => ({
  HOME: home,
  USERPROFILE: home,
  APPDATA: join(home, 'AppData'),
  LOCALAPPDATA: join(home, 'AppData/Local'),
  XDG_CONFIG_HOME: join(home, '.config'),
  SONDE_HOME: join(home, 'sonde'),
});

/** The command's exit code after `kill('SIGINT')`. On Windows that call ends a process outright. */
export const INTERRUPTED = process.platform === 'win32' ? null : 130;

/** Every file under a folder, with its bytes. */
export function filesUnder(folder: string): [path: string, bytes: Buffer][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name))]);
}

export const readPids = (file: string) => readFileSync(file, 'utf8').trim().split('\n').map(Number);

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // A container with no init leaves ended orphans listed, as zombies.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Runs the built command. Playwright tests pass `env: homeEnv(home)`; unit tests already have a scratch home. */
export function sonde(args: string[], options: { env?: NodeJS.ProcessEnv; cwd?: string } = {}) {
  return new Promise<{ status: number | string; stdout: string; stderr: string }>((done) => {
    const settings = { ...options, env: { ...process.env, ...options.env }, maxBuffer: Infinity };
    execFile(process.execPath, [join(ROOT, 'bin/sonde.mjs'), ...args], settings, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    ).stdin?.end();
  });
}
