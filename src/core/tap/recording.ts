import { setTimeout as delay } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { messageOf } from '#shared/problem.ts';
import type { TapSession } from '../capture/format.ts';
import { programPath } from '../paths.ts';
import type { Channel } from './relay.ts';
import type { TapEvent } from './session-recorder.ts';

export interface RecorderSetup {
  session: TapSession;
  env: Record<string, string>;
  /** The file to record in. Without it, `folder` is used. */
  out?: string;
  folder: string;
}

export interface RecorderReply {
  failure?: string;
}

/** In Sonde's data folder. */
export const TAPS_FOLDER = 'taps';

const BATCH_MS = 20;
const MAX_BACKLOG_BYTES = 128e6;
/** So that a flood of tiny chunks is bounded too. */
const BYTES_PER_EVENT = 200;
const BATCH_BYTES = 4e6;
const FINISH_MS = 5000;

const now = (): number => performance.timeOrigin + performance.now();

/** The relay's side of recording. Nothing here throws or waits: what the recorder cannot keep up with becomes a gap. */
export class Recording {
  readonly #warn: (reason: string) => void;
  readonly #lost = new Map<Channel, { lost: number; endsLine: boolean }>();
  #worker: Worker | undefined;
  #queue: TapEvent[] = [];
  #backlog = 0;
  #timer: NodeJS.Timeout | undefined;
  #isBusy = false;
  #hasWarned = false;
  #onDrained: (() => void) | undefined;

  /** `warn` is called once at most. */
  constructor(setup: RecorderSetup, warn: (reason: string) => void) {
    this.#warn = warn;
    try {
      // Its own output streams, so that nothing it prints can reach the client.
      this.#worker = new Worker(programPath('tap-recorder'), {
        workerData: setup,
        execArgv: [],
        stdout: true,
        stderr: true,
      });
      this.#worker.on('error', (error) => this.#giveUp(error));
      this.#worker.on('message', ({ failure }: RecorderReply) => {
        this.#isBusy = false;
        if (failure) this.#warnOnce(failure);
        if (this.#queue.length === 0) this.#onDrained?.();
        else if (this.#onDrained || this.#backlog > BATCH_BYTES) this.#send();
        else this.#schedule();
      });
    } catch (error) {
      this.#giveUp(error);
    }
  }

  observe(channel: Channel, chunk: Buffer): void {
    if (!this.#worker) return;
    if (this.#backlog > MAX_BACKLOG_BYTES) {
      this.#lost.set(channel, {
        lost: (this.#lost.get(channel)?.lost ?? 0) + chunk.length,
        endsLine: chunk.at(-1) === 0x0a,
      });
      return;
    }
    this.#backlog += chunk.length + BYTES_PER_EVENT;
    this.#add({ time: now(), channel, bytes: chunk });
  }

  note(note: string): void {
    this.#add({ time: now(), note });
  }

  /** Records the end, and gives the recorder a moment to catch up. */
  async finish(note: string, status: string, failed: boolean): Promise<void> {
    if (!this.#worker) return;
    const drained = new Promise<boolean>((resolve) => (this.#onDrained = () => resolve(true)));
    this.#add({ time: now(), note, status, failed, isLast: true });
    this.#send();
    if (!(await Promise.race([drained, delay(FINISH_MS, false)])))
      this.#warnOnce('the server ended before all was written');
  }

  #add(event: TapEvent): void {
    for (const [channel, hole] of this.#lost) this.#queue.push({ time: event.time, channel, ...hole });
    this.#lost.clear();
    this.#queue.push(event);
    this.#schedule();
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => this.#send(), BATCH_MS);
  }

  /** One batch at a time, and a bounded one, since copying it holds up the relay. */
  #send(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isBusy || this.#queue.length === 0) return;
    let bytes = 0;
    const last = this.#queue.findIndex(
      (event) => 'bytes' in event && (bytes += event.bytes.length + BYTES_PER_EVENT) > BATCH_BYTES,
    );
    this.#backlog -= bytes;
    this.#isBusy = true;
    this.#worker?.postMessage(this.#queue.splice(0, last === -1 ? Infinity : last + 1));
  }

  #giveUp(error: unknown): void {
    [this.#worker, this.#queue] = [undefined, []];
    this.#warnOnce(messageOf(error));
    this.#onDrained?.();
  }

  #warnOnce(reason: string): void {
    if (!this.#hasWarned) this.#warn(reason);
    this.#hasWarned = true;
  }
}
