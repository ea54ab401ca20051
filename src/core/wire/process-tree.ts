import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';

const run = promisify(execFile);
const KILL_AFTER_MS = 1000;

interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
}

function readLinuxProcess(pid: string): ProcessRow[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const [state, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state === 'Z' ? [] : [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  } catch {
    return []; // It ended while the list was read.
  }
}

/** Linux is read directly because slim images have no `ps`. */
async function listProcesses(platform: NodeJS.Platform): Promise<ProcessRow[]> {
  if (platform === 'linux') return readdirSync('/proc').filter(Number).flatMap(readLinuxProcess);
  const { stdout } = await run('/bin/ps', ['-A', '-o', 'pid=,ppid=,pgid='], { maxBuffer: Infinity });
  return [...stdout.matchAll(/(\d+)\s+(\d+)\s+(\d+)/g)].map(([, pid, parent, group]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
  }));
}

/** The server's own process group, and those that its descendants started, as browser drivers do. */
async function groupsUnder(pid: number, platform: NodeJS.Platform): Promise<number[]> {
  const rows = await listProcesses(platform).catch(() => []);
  const members = new Set([pid, ...rows.filter((row) => row.group === pid).map((row) => row.pid)]);
  for (const member of members) for (const row of rows) if (row.parent === member) members.add(row.pid);
  return [
    ...new Set([pid, ...rows.filter((row) => members.has(row.pid) && members.has(row.group)).map((row) => row.group)]),
  ];
}

function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false; // Nothing is left in it.
  }
}

/**
 * Ends a server and all that it started. `askToEnd` gives it the chance to leave by itself. It comes after the tree is
 * read, since a parent's exit hides its children.
 */
export async function endProcessTree(
  pid: number,
  askToEnd: () => Promise<void>,
  platform: NodeJS.Platform = process.platform,
): Promise<void> {
  if (platform === 'win32') {
    await askToEnd();
    await run('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true }).catch(() => undefined);
    return;
  }
  let groups = await groupsUnder(pid, platform);
  await askToEnd();
  groups = groups.filter((group) => signalGroup(group, 'SIGTERM'));
  for (const deadline = Date.now() + KILL_AFTER_MS; groups.length > 0 && Date.now() < deadline;) {
    await delay(20);
    groups = groups.filter((group) => signalGroup(group, 0));
  }
  for (const group of groups) signalGroup(group, 'SIGKILL');
}

/** Each line on its stdin lists the live groups. Its stdin closes however Sonde ends, a SIGKILL included. */
const WATCHDOG = `while read -r line; do groups=$line; done
[ -n "$groups" ] && for signal in TERM KILL; do for group in $groups; do kill -s $signal -- -$group; done; sleep 1; done`;

const watched = new Set<number>();
let watchdog: ChildProcess | undefined;

function startWatchdog(): ChildProcess {
  const child = spawn('/bin/sh', ['-c', WATCHDOG], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // Without it servers still end on disconnect, so its failure is no reason to stop.
  for (const emitter of [child, child.stdin]) emitter.on('error', () => undefined);
  child.unref();
  return child;
}

/** Has a process group ended if Sonde dies first. Returns the function that calls this off. */
export function endIfSondeDies(group: number): () => void {
  // On Windows, Node keeps children in a job object that ends with it.
  if (process.platform === 'win32') return () => undefined;
  const report = (): void => {
    watchdog ??= startWatchdog();
    watchdog.stdin?.write(`${[...watched].join(' ')}\n`);
    if (watched.size > 0) return;
    watchdog.stdin?.end();
    watchdog = undefined;
  };
  watched.add(group);
  report();
  return () => void (watched.delete(group) && report());
}
