import type { TrafficSource } from '#shared/contract/traffic.ts';
import type { Frame } from '#shared/frame.ts';

export interface Pausable {
  setPaused(paused: boolean): void;
}

export interface Queued {
  source: TrafficSource;
  frame: Frame;
  producer?: Pausable;
}

/** About 10 ms of writing, so that replies and the window's requests get their turn between batches. */
const BATCH_FRAMES = 1500;
/** Frames wait this long, so that showing a result comes before storing it. */
const GATHER_MS = 30;
const LARGE_FRAME = { bytes: 1_000_000, waitMs: 400 };
/** The memory that a waiting frame takes beyond its text. */
const FRAME_OVERHEAD = 300;
const PAUSE_AT_BYTES = 64_000_000;

const weightOf = ({ frame }: Queued): number => frame.size + FRAME_OVERHEAD;

/** Holds frames between the wire and the store. A burst is absorbed; a lasting flood makes its server wait. */
export class WriteQueue {
  readonly #write: (batch: Queued[]) => void;
  #batches: Queued[][] = [];
  readonly #weights = new Map<Pausable, number>();
  readonly #paused = new Set<Pausable>();
  #addedSinceWrite = 0;
  #notBefore = 0;
  #isScheduled = false;

  constructor(write: (batch: Queued[]) => void) {
    this.#write = write;
  }

  add(queued: Queued): void {
    const last = this.#batches.at(-1);
    if (last && last.length < BATCH_FRAMES) last.push(queued);
    else this.#batches.push([queued]);
    this.#addedSinceWrite++;
    this.#weigh(queued, 1);
    if (queued.frame.size > LARGE_FRAME.bytes && this.#notBefore === 0)
      this.#notBefore = performance.now() + LARGE_FRAME.waitMs;
    this.#schedule(GATHER_MS);
  }

  /** Writes what waits, or just enough of it to store the frame with `throughId`. */
  flush(throughId = Infinity): void {
    while ((this.#batches[0]?.[0]?.frame.id ?? Number.NaN) <= throughId) this.#writeBatch();
  }

  #schedule(delayMs: number): void {
    if (this.#isScheduled || this.#batches.length === 0) return;
    this.#isScheduled = true;
    setTimeout(() => {
      this.#isScheduled = false;
      const early = this.#notBefore - performance.now();
      if (early > 0 && this.#paused.size === 0) return this.#schedule(early);
      // While a burst is still arriving, reading it comes first: its result is behind it.
      const isArriving = this.#addedSinceWrite > BATCH_FRAMES && this.#paused.size === 0;
      this.#writeBatch();
      this.#schedule(isArriving ? 3 * GATHER_MS : 0);
    }, delayMs);
  }

  #writeBatch(): void {
    const batch = this.#batches.shift() ?? [];
    this.#addedSinceWrite = 0;
    this.#notBefore = 0;
    for (const queued of batch) this.#weigh(queued, -1);
    if (batch.length > 0) this.#write(batch);
  }

  #weigh(queued: Queued, sign: 1 | -1): void {
    const { producer } = queued;
    if (!producer) return;
    const weight = (this.#weights.get(producer) ?? 0) + sign * weightOf(queued);
    if (weight > 0) this.#weights.set(producer, weight);
    else this.#weights.delete(producer);
    if (weight > PAUSE_AT_BYTES && !this.#paused.has(producer)) {
      this.#paused.add(producer);
      producer.setPaused(true);
    } else if (weight < PAUSE_AT_BYTES / 2 && this.#paused.delete(producer)) producer.setPaused(false);
  }
}
