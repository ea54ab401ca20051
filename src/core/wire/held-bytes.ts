/// <reference lib="es2024.arraybuffer" />
import { formatBytes } from '#shared/format.ts';
import type { Problem } from '#shared/problem.ts';

export const MAX_FRAME_BYTES = 128_000_000;
/** For all servers together, so that memory does not grow with their number. */
const MAX_HELD_BYTES = 2 * MAX_FRAME_BYTES;
/** Up to this, chunks are kept as they came. Each costs far more than a byte, so their number counts too. */
const SMALL = { bytes: 1_000_000, chunks: 64 };
/** Growing the store is a system call. */
const GROWTH_BYTES = 2_000_000;
const KEPT_OF_REFUSED = 4096;
const TOO_LARGE = 'frame-too-large';

export const isTooLarge = (problem: Problem | undefined): problem is Problem & { code: typeof TOO_LARGE } =>
  problem?.code === TOO_LARGE;

/** Gets the first few kilobytes of the message. The rest has been let go. */
export type OnRefused = (problem: Problem, start: Buffer) => void;

const large = new Set<HeldBytes>();

/** The bytes of a message whose end has yet to come, within the limits on one message and on all of them. */
export class HeldBytes {
  length = 0;
  readonly #onRefused: OnRefused;
  readonly #maxBytes: number;
  #chunks: Buffer[] = [];
  /** It grows in place, and shrinking it gives the memory back at once, with no wait for the garbage collector. */
  #store: ArrayBuffer | undefined;
  #storedBytes = 0;

  constructor(onRefused: OnRefused, maxBytes = MAX_FRAME_BYTES) {
    this.#onRefused = onRefused;
    this.#maxBytes = maxBytes;
  }

  add(chunk: Buffer): void {
    if (chunk.length === 0) return;
    this.#chunks.push(chunk);
    this.length += chunk.length;
    if (this.length > this.#maxBytes) return this.#refuse(`more than ${formatBytes(this.#maxBytes)}`, '');
    if (!this.#store && this.length <= SMALL.bytes && this.#chunks.length <= SMALL.chunks) return;
    this.#moveToStore();
    const all = [...large];
    if (all.reduce((sum, { length }) => sum + length, 0) <= MAX_HELD_BYTES) return;
    const largest = all.reduce((a, b) => (b.length > a.length ? b : a));
    const crowd = ` It was the largest of ${all.length} unfinished ones, which together passed ${formatBytes(MAX_HELD_BYTES)}.`;
    largest.#refuse(formatBytes(largest.length), crowd);
  }

  /** Empties it. The bytes are valid only while `read` runs. */
  drain<Result>(read: (bytes: Buffer) => Result, maxBytes = Infinity): Result {
    const [store, chunks, length] = [this.#store, this.#chunks, Math.min(this.length, maxBytes)];
    [this.#store, this.#chunks, this.length] = [undefined, [], 0];
    const parts = store ? [Buffer.from(store, 0, this.#storedBytes), ...chunks] : chunks;
    this.#storedBytes = 0;
    large.delete(this);
    const [first] = parts;
    try {
      return read(first && first.length >= length ? first.subarray(0, length) : Buffer.concat(parts, length));
    } finally {
      // Shrinking takes a moment, which a large result should not wait for.
      if (store) setImmediate(() => store.resize(0));
    }
  }

  #moveToStore(): void {
    const store = (this.#store ??= new ArrayBuffer(0, { maxByteLength: this.#maxBytes }));
    if (store.byteLength < this.length) store.resize(Math.min(this.length + GROWTH_BYTES, this.#maxBytes));
    for (const chunk of this.#chunks.splice(0))
      this.#storedBytes += chunk.copy(new Uint8Array(store, this.#storedBytes, chunk.length));
    large.add(this);
  }

  #refuse(size: string, more: string): void {
    const problem = {
      code: TOO_LARGE,
      message: `The server sent ${size} without ending the message, so Sonde stopped reading.${more}`,
      fix: 'Return large data in pages, or as a resource link. On stdio, end each message with a newline.',
    };
    this.#onRefused(problem, this.drain(Buffer.copyBytesFrom, KEPT_OF_REFUSED));
  }
}
