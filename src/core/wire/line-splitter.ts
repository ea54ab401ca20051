import { isUtf8 } from 'node:buffer';

/** Text, or the bytes themselves where they are not valid UTF-8. */
export type WireData = string | Uint8Array;

export const MAX_FRAME_BYTES = 128_000_000;
const NEWLINE = 0x0a;

export function toWireData(bytes: Buffer): WireData {
  return isUtf8(bytes) ? bytes.toString() : Uint8Array.from(bytes);
}

/** Cuts a byte stream into lines, whatever the chunking. Node's readline would mend bad UTF-8 and split on a lone CR. */
export class LineSplitter {
  readonly #onLine: (line: WireData) => void;
  #held: Buffer[] = [];
  #heldBytes = 0;

  constructor(onLine: (line: WireData) => void) {
    this.#onLine = onLine;
  }

  /** The length of the unfinished line, for the caller to hold against a limit. */
  get heldBytes(): number {
    return this.#heldBytes;
  }

  push(chunk: Buffer): void {
    const lastBreak = chunk.lastIndexOf(NEWLINE);
    if (lastBreak !== -1) this.#emit(this.#take(chunk.subarray(0, lastBreak)));
    const rest = chunk.subarray(lastBreak + 1);
    if (rest.length > 0) this.#held.push(rest);
    this.#heldBytes += rest.length;
  }

  /** Gives out the unfinished line, or its first `maxBytes`. */
  flush(maxBytes = Infinity): void {
    const length = Math.min(this.#heldBytes, maxBytes);
    const start = Buffer.concat(this.#held, length);
    [this.#held, this.#heldBytes] = [[], 0];
    if (length > 0) this.#emit(start);
  }

  #take(end: Buffer): Buffer {
    const whole = this.#held.length > 0 ? Buffer.concat([...this.#held, end]) : end;
    [this.#held, this.#heldBytes] = [[], 0];
    return whole;
  }

  #emit(lines: Buffer): void {
    if (isUtf8(lines)) {
      for (const line of lines.toString().split('\n')) this.#onLine(line);
      return;
    }
    for (let start = 0; start <= lines.length;) {
      const found = lines.indexOf(NEWLINE, start);
      const end = found === -1 ? lines.length : found;
      this.#onLine(toWireData(lines.subarray(start, end)));
      start = end + 1;
    }
  }
}
