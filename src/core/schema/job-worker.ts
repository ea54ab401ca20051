import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parentPort, Worker } from 'node:worker_threads';
import { formatDuration } from '#shared/format.ts';
import { messageOf, problemOf, SondeError, type Problem } from '#shared/problem.ts';
import { programPath } from '../paths.ts';

type Jobs = Record<string, (...args: never[]) => unknown>;
type Reply = { value: unknown } | { problem: Problem };

const DEFAULT_TIME_LIMIT_MS = 3000;
const MEMORY_LIMIT_MB = 1024;
const IDLE_MS = 30_000;

/** The worker's side: call it in `NAME.entry.ts` with the functions that a `JobWorker` may run. */
export function serveJobs(jobs: Jobs): void {
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  parentPort?.on('message', async ({ job, args }: { job: string; args: never[] }) => {
    try {
      reply({ value: await jobs[job]?.(...args) });
    } catch (error) {
      reply({ problem: problemOf(error) });
    }
  });
  reply({ value: 'ready' });
}

function stoppedProblem(error: unknown, timeLimitMs: number): Problem {
  const fix = 'Look in the schema for a pattern with nested repeats, such as (a+)+, or for a $ref that never ends.';
  return error instanceof Error && error.name === 'AbortError'
    ? { code: 'schema-too-slow', message: `The schema check was stopped after ${formatDuration(timeLimitMs)}.`, fix }
    : { code: 'schema-check-failed', message: `The schema check was stopped: ${messageOf(error)}`, fix };
}

/**
 * Runs work on a server's schemas, one job at a time, in a thread that is ended when a job takes too long.
 * The thread starts with the first job, and never keeps the process alive while idle.
 */
export class JobWorker<Served extends Jobs> {
  readonly #name: string;
  readonly #folder: string;
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer?: NodeJS.Timeout;

  /** For `NAME.entry.ts` in `folder`, which is the caller's `import.meta.dirname`. */
  constructor(name: string, folder: string) {
    this.#name = name;
    this.#folder = folder;
  }

  /** Rejects with a `SondeError`, whose code is `schema-too-slow` when the time ran out. */
  run<Job extends keyof Served & string>(
    job: Job,
    args: Parameters<Served[Job]>,
    timeLimitMs = DEFAULT_TIME_LIMIT_MS,
  ): Promise<Awaited<ReturnType<Served[Job]>>> {
    const result = this.#queue.then(() => this.#runNow(job, args, timeLimitMs));
    this.#queue = result.catch(() => undefined);
    return result as Promise<Awaited<ReturnType<Served[Job]>>>;
  }

  async #runNow(job: string, args: unknown[], timeLimitMs: number): Promise<unknown> {
    clearTimeout(this.#idleTimer);
    const worker = (this.#worker ??= await this.#start());
    let reply: Reply;
    try {
      worker.ref();
      worker.postMessage({ job, args });
      [reply] = (await once(worker, 'message', { signal: AbortSignal.timeout(Math.ceil(timeLimitMs)) })) as [Reply];
    } catch (error) {
      this.#stop();
      throw new SondeError(stoppedProblem(error, timeLimitMs));
    }
    worker.unref();
    this.#idleTimer = setTimeout(() => this.#stop(), IDLE_MS).unref();
    if ('problem' in reply) throw new SondeError(reply.problem);
    return reply.value;
  }

  async #start(): Promise<Worker> {
    const options = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB } };
    const source = JSON.stringify(pathToFileURL(join(this.#folder, `${this.#name}.entry.ts`)));
    // Run from source, as in unit tests, there is no built program yet.
    const worker = import.meta.filename.endsWith('.ts')
      ? new Worker(`import('tsx/esm/api').then((tsx) => (tsx.register(), import(${source})))`, {
          ...options,
          eval: true,
        })
      : new Worker(programPath(this.#name), options);
    // An error between jobs has nobody to go to; one during a job rejects that job.
    worker.on('error', () => undefined);
    await once(worker, 'message');
    return worker;
  }

  #stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}
