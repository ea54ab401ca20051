const MAX_TERMS = 12;
const FILLER = new Set(
  'a an and any api are as at be by can for from how i in is it mcp me my need of on or server servers that the this to tool tools use want with'.split(
    ' ',
  ),
);

/** What one hit is worth, by how it lies in a word. A hit in the name counts for more than one in the text. */
const [WHOLE_WORD, WORD_START, INSIDE_WORD, NAME_BONUS] = [1, 0.7, 0.2, 2];

const isLetter = (code: number): boolean => code >= 0x61 && code <= 0x7a;

/** Crude, but a stem is matched as a prefix, so `queries` finds `query` and `searching` finds `searches`. */
function stem(word: string): string {
  return word.replace(/(?<=\w{4})(?:ies|ing|ed|es|y)$|(?<=\w{2}[^s])s$/, '');
}

export function searchTerms(query: string): string[] {
  const words = [...new Set(query.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu))];
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length > 0 ? telling : words).slice(0, MAX_TERMS);
}

export interface SearchFields {
  name: string;
  text: string;
  /** Scales its score. */
  weight?: number;
}

/**
 * Ranks items by the rare words of a query. It scans one long string instead of keeping an inverted index, which
 * for 50,000 items takes seconds to build, and a command would build it for every search.
 */
export class TextSearch<Item> {
  readonly #items: Item[];
  readonly #weights: Float32Array;
  readonly #text: string;
  /** Item i's name starts at 2i and its text at 2i + 1. */
  readonly #starts: Int32Array;

  constructor(items: Item[], fieldsOf: (item: Item) => SearchFields) {
    this.#items = items;
    this.#weights = new Float32Array(items.length);
    this.#starts = new Int32Array(2 * items.length + 1);
    const parts: string[] = [];
    let length = 0;
    const add = (part: string): void => void (this.#starts[parts.push(part)] = length += part.length + 1);
    items.forEach((item, index) => {
      const { name, text, weight = 1 } = fieldsOf(item);
      // Of two names that hold the words, the shorter is more nearly about them.
      this.#weights[index] = weight * (1 + 1 / (4 + name.length));
      add(name.toLowerCase());
      add(text.toLowerCase());
    });
    this.#text = parts.join('\n');
  }

  /** With `everyWord`, an item must match all words of the query; without, more of them only rank it higher. */
  search(query: string, limit: number, { everyWord = false } = {}): Item[] {
    const terms = searchTerms(query);
    const scores = new Float32Array(this.#items.length);
    const matched = new Uint8Array(this.#items.length);
    for (const term of terms) {
      const { worth, found } = this.#hits(term);
      const rarity = Math.log(2 + this.#items.length / (1 + found.length));
      for (const index of found) {
        scores[index] = (scores[index] ?? 0) + (worth[index] ?? 0) * rarity;
        matched[index] = (matched[index] ?? 0) + 1;
      }
    }

    const best: { index: number; score: number }[] = [];
    let least = 0;
    const needed = everyWord ? Math.max(1, terms.length) : 1;
    for (let index = 0; index < matched.length; index++) {
      const count = matched[index] ?? 0;
      if (count < needed) continue;
      const score = (scores[index] ?? 0) * count * (this.#weights[index] ?? 1);
      if (score <= least) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { index, score });
      best.length = Math.min(best.length, limit);
      least = best[limit - 1]?.score ?? 0;
    }
    return best.map(({ index }) => this.#items[index] as Item);
  }

  #hits(term: string): { worth: Float32Array; found: number[] } {
    const [text, starts, needle] = [this.#text, this.#starts, stem(term)];
    const worth = new Float32Array(this.#items.length);
    const found: number[] = [];
    let part = 0;
    for (let at = text.indexOf(needle); at !== -1; at = text.indexOf(needle, at + needle.length)) {
      while ((starts[part + 1] ?? Infinity) <= at) part++;
      const inName = part % 2 === 0;
      const startsWord = !isLetter(text.charCodeAt(at - 1));
      // Names run words together (`readFile`, `openweather`); in prose, `art` is not about `start`.
      if (!startsWord && (!inName || needle.length < 3)) continue;
      const isWhole = !isLetter(text.charCodeAt(at + needle.length)) || !isLetter(text.charCodeAt(at + term.length));
      const value = (startsWord ? (isWhole ? WHOLE_WORD : WORD_START) : INSIDE_WORD) * (inName ? NAME_BONUS : 1);
      const index = part >> 1;
      if (worth[index] === 0) found.push(index);
      worth[index] = Math.max(worth[index] ?? 0, value);
    }
    return { worth, found };
  }
}
