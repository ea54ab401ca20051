import { isUtf8 } from 'node:buffer';
import { HeldBytes, type OnRefused } from './held-bytes.ts';

/** Text, or the bytes themselves where they are not valid UTF-8. */
export type WireData = string | Uint8Array;

const NEWLINE = 0x0a;

export function toWireData(bytes: Buffer): WireData {
  return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
}

/** Cuts a byte stream into lines, whatever the chunking. Node's readline would mend bad UTF-8 and split on a lone CR. */
export class LineSplitter {
  readonly #onLine: (line: WireData) => void;
  readonly #onRefused: OnRefused | undefined;
  readonly #held = new HeldBytes((problem, start) => {
    this.#isSkipping = true;
    this.#onRefused?.(problem, start);
  });
  #isSkipping = false;

  /** A line past the limit is left out whole, and `onRefused` hears of it. */
  constructor(onLine: (line: WireData) => void, onRefused?: OnRefused) {
    this.#onLine = onLine;
    this.#onRefused = onRefused;
  }

  /** The length of the unfinished line. */
  get heldBytes(): number {
    return this.#held.length;
  }

  push(chunk: Buffer): void {
    const firstBreak = chunk.indexOf(NEWLINE);
    if (!this.#isSkipping) this.#held.add(firstBreak === -1 ? chunk : chunk.subarray(0, firstBreak));
    if (firstBreak === -1) return;
    if (!this.#isSkipping) this.#held.drain((line) => this.#onLine(toWireData(line)));
    this.#isSkipping = false;
    const lastBreak = chunk.lastIndexOf(NEWLINE);
    if (lastBreak > firstBreak) this.#emit(chunk.subarray(firstBreak + 1, lastBreak));
    this.#held.add(chunk.subarray(lastBreak + 1));
  }

  /** Gives out the unfinished line. */
  flush(): void {
    if (this.#held.length > 0) this.#held.drain((line) => this.#onLine(toWireData(line)));
  }

  /** Drops the unfinished line, and unless it `hasEnded`, what is still to come of it. */
  skipLine(hasEnded: boolean): void {
    this.#held.drain(() => undefined, 0);
    this.#isSkipping = !hasEnded;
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
