import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { joinCommandLine } from '#shared/config/command-line.ts';
import { type Problem, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { childEnvironment } from './environment.ts';
import { describeExit, exitProblem, missingFolderProblem, spawnProblem } from './launch-problems.ts';
import { LineSplitter, toWireData, type WireData } from './line-splitter.ts';
import type { Launch } from './exit-causes.ts';
import { endIfSondeDies, endProcessTree } from './process-tree.ts';
import type { Wire, WireEnd, WireHost } from './wire.ts';

const IS_WINDOWS = process.platform === 'win32';
/** On Windows a tree can be ended only while its root lives, so there a server gets no time to leave by itself. */
const GRACE_MS = IS_WINDOWS ? 0 : 1000;
/** A grandchild can hold the pipes open after the server has gone. */
const DRAIN_MS = 250;
const EVIDENCE_LINES = 20;
const MAX_STDERR_LINE_BYTES = 1_000_000;

export class StdioWire implements Wire {
  readonly kind = 'stdio';
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #host: WireHost;
  readonly #launch: Launch;
  readonly #lastLines: string[] = [];
  readonly #stdout = new LineSplitter(
    (line) => this.#host.received(line),
    (problem, start) => this.#refuse(problem, start),
  );
  readonly #stderr = new LineSplitter((line) => this.#onStderr(line));
  /** Settles once the process has gone and its output has been read. */
  readonly #ended: Promise<void>;
  readonly #stopWatching: () => void;
  #closing: Promise<WireEnd> | undefined;

  static async open(spec: ServerSpec, host: WireHost): Promise<StdioWire> {
    const { args, cwd } = spec;
    const command = spec.command ?? '';
    const env = childEnvironment(spec);
    if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
      throw new SondeError(missingFolderProblem(cwd));
    try {
      // Detached makes it the leader of a process group, which can be ended as one.
      const child = spawn(command, args, { cwd: cwd ?? undefined, env, detached: !IS_WINDOWS, windowsHide: true });
      await once(child, 'spawn');
      host.recorder.note(
        'local',
        'event',
        `Started ${joinCommandLine([command, ...args], IS_WINDOWS ? 'cmd' : 'posix')}`,
      );
      return new StdioWire(child as ChildProcessWithoutNullStreams, host, {
        command,
        cwd: cwd ?? process.cwd(),
        env,
        hostEnv: process.env,
      });
    } catch (cause) {
      throw new SondeError(spawnProblem(cause as Error, command, env), { cause });
    }
  }

  private constructor(child: ChildProcessWithoutNullStreams, host: WireHost, launch: Launch) {
    this.#launch = launch;
    this.#child = child;
    this.#host = host;
    this.#stopWatching = endIfSondeDies(child.pid as number);
    // A write to a server that has gone fails; its exit is the better report.
    child.stdin.on('error', () => undefined);
    child.stdout.on('data', (chunk: Buffer) => this.#stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      this.#stderr.push(chunk);
      if (this.#stderr.heldBytes > MAX_STDERR_LINE_BYTES) this.#stderr.flush();
    });
    const drained = new Promise((resolve) => child.once('close', resolve));
    // On Windows, cross-spawn reports a missing command as an error in place of the exit.
    this.#ended = once(child, 'exit').then(
      async ([code, signal]) => {
        this.setPaused(false);
        await Promise.race([drained, delay(DRAIN_MS, undefined, { ref: false })]);
        this.#onExit(code, signal);
      },
      (error: Error) => host.lost(spawnProblem(error, launch.command, launch.env)),
    );
  }

  send(_message: unknown, text: string): Promise<void> {
    return this.sendRaw(text);
  }

  async sendRaw(data: WireData): Promise<void> {
    this.#host.sent(data);
    this.#child.stdin.write(typeof data === 'string' ? `${data}\n` : Buffer.concat([data, Buffer.from('\n')]));
  }

  setPaused(paused: boolean): void {
    for (const stream of [this.#child.stdout, this.#child.stderr])
      stream[paused && this.#isRunning ? 'pause' : 'resume']();
  }

  evidence(): string | undefined {
    return this.#lastLines.join('\n').trim() || undefined;
  }

  close(graceMs = GRACE_MS): Promise<WireEnd> {
    return (this.#closing ??= this.#close(graceMs));
  }

  get #isRunning(): boolean {
    return this.#child.exitCode === null && this.#child.signalCode === null;
  }

  async #close(graceMs: number): Promise<WireEnd> {
    let exitedOnEof = false;
    this.setPaused(false);
    // Windows reuses ids quickly, so the id of a process that has ended is not safe to use there.
    if (this.#isRunning || !IS_WINDOWS) {
      await endProcessTree(this.#child.pid as number, async () => {
        this.#child.stdin.end();
        await Promise.race([this.#ended, delay(graceMs, undefined, { ref: false })]);
        exitedOnEof = !this.#isRunning;
      });
    }
    await this.#ended;
    this.#stopWatching();
    for (const stream of this.#child.stdio) stream?.destroy();
    return { exitedOnEof, exitCode: this.#child.exitCode };
  }

  #refuse(problem: Problem, start: Buffer): void {
    this.#child.stdout.destroy();
    this.#host.received(toWireData(start));
    this.#host.recorder.note('local', 'event', problem.message, { finding: problem, failed: true });
    this.#host.lost(problem);
  }

  #onStderr(line: WireData): void {
    const { text } = this.#host.recorder.note('in', 'stderr', line);
    if (this.#lastLines.push(text.length > 4000 ? '(a very long line)' : text) > EVIDENCE_LINES)
      this.#lastLines.shift();
  }

  #onExit(code: number | null, signal: string | null): void {
    this.#stdout.flush();
    this.#stderr.flush();
    const exit = describeExit(code, signal);
    const unasked = !this.#closing;
    this.#host.recorder.note('local', 'event', `The server ${exit}`, {
      status: signal ?? `exit ${code}`,
      failed: unasked,
    });
    if (unasked) this.#host.lost(exitProblem({ code, signal }, this.#host.phase(), this.evidence(), this.#launch));
  }
}
