import { escapeRegExp } from '../text.ts';

export interface TextPage {
  rowCount: number;
  /** The number of the first row. */
  from: number;
  /** `continues` marks the rest of a line that was wrapped. */
  rows: { offset: number; text: string; continues: boolean }[];
}

export interface TextMatch {
  count: number;
  /** Where the wanted match is, if there is any. */
  at?: { offset: number; row: number };
}

export interface RowsWanted {
  columns: number;
  from: number;
  count: number;
}

export interface MatchWanted {
  columns: number;
  query: string;
  /** Wraps around, also below zero. */
  index: number;
}

/** A text that is read a screen at a time, here or in the engine. */
export interface TextSource {
  page(wanted: RowsWanted): TextPage | Promise<TextPage>;
  find(wanted: MatchWanted): TextMatch | Promise<TextMatch>;
}

export const MAX_MATCHES = 100_000;

/** Matches the text literally, in any case. */
export function searchPattern(query: string): RegExp {
  return new RegExp(escapeRegExp(query), 'gi');
}

/** After a space in the row's last third, or else at its end, though never inside a surrogate pair. */
function wrapPoint(text: string, end: number, columns: number): number {
  for (let at = end; at > end - columns / 3; at--) if (text.charCodeAt(at - 1) === 0x20) return at;
  return end - Number((text.codePointAt(end - 1) ?? 0) > 0xffff);
}

function rowStarts(text: string, columns: number): Uint32Array {
  let starts = new Uint32Array(1024);
  let count = 0;
  for (let at = 0, lineEnd = -1; at <= text.length;) {
    if (count === starts.length) {
      const grown = new Uint32Array(count * 2);
      grown.set(starts);
      starts = grown;
    }
    starts[count++] = at;
    if (lineEnd < at) lineEnd = text.indexOf('\n', at);
    if (lineEnd === -1) lineEnd = text.length;
    at = lineEnd - at <= columns ? lineEnd + 1 : wrapPoint(text, at + columns, columns);
  }
  return starts.subarray(0, count);
}

/** A text of any size as rows of a fixed width, so that a view costs only what it shows. */
export class TextDocument implements TextSource {
  readonly text: string;
  #layout?: { columns: number; starts: Uint32Array };
  #search?: { query: string; offsets: number[] };

  constructor(text: string) {
    this.text = text;
  }

  page({ columns, from, count }: RowsWanted): TextPage {
    const starts = this.#starts(columns);
    const rows = Array.from(starts.subarray(from, from + count), (offset, at) => ({
      offset,
      text: this.text.slice(offset, starts[from + at + 1]),
      continues: offset > 0 && this.text[offset - 1] !== '\n',
    }));
    return { rowCount: starts.length, from, rows };
  }

  find({ columns, query, index }: MatchWanted): TextMatch {
    if (this.#search?.query !== query) this.#search = { query, offsets: query ? this.#offsetsOf(query) : [] };
    const { offsets } = this.#search;
    const offset = offsets.at(index % offsets.length);
    if (offset === undefined) return { count: 0 };
    return {
      count: offsets.length,
      at: { offset, row: this.#starts(columns).findLastIndex((start) => start <= offset) },
    };
  }

  #offsetsOf(query: string): number[] {
    const offsets: number[] = [];
    for (const { index } of this.text.matchAll(searchPattern(query))) if (offsets.push(index) === MAX_MATCHES) break;
    return offsets;
  }

  #starts(columns: number): Uint32Array {
    if (this.#layout?.columns !== columns) this.#layout = { columns, starts: rowStarts(this.text, columns) };
    return this.#layout.starts;
  }
}
