import { isObject, type JsonObject } from '#shared/catalog.ts';
import { refOf, refTarget } from '#shared/schema/refs.ts';
import { MAP_KEYWORDS, SCHEMA_KEYWORDS } from '../schema-nodes.ts';
import { valueKey } from './values.ts';

/** Keywords that a model or a person reads, and no validator. */
export const PROSE_KEYWORDS = ['description', 'title', 'markdownDescription', '$comment', 'examples', 'example'];

/** Keywords that say nothing about which values are valid. */
export const INERT_KEYWORDS = new Set([
  ...PROSE_KEYWORDS,
  '$schema',
  '$id',
  '$anchor',
  '$defs',
  'definitions',
  'deprecated',
  'enumNames',
  'discriminator',
]);

export const activeKeywords = (schema: JsonObject): string[] =>
  Object.keys(schema).filter((key) => !INERT_KEYWORDS.has(key));

interface Pair {
  a: unknown;
  b: unknown;
  within?: Pair;
}

class PairSet {
  readonly #partners = new Map<unknown, Set<unknown>>();

  has({ a, b }: Pair): boolean {
    return this.#partners.get(a)?.has(b) ?? false;
  }

  add({ a, b }: Pair): void {
    this.#partners.set(a, (this.#partners.get(a) ?? new Set()).add(b));
  }
}

/** Tells whether two schemas say the same, keyword for keyword, apart from prose and from how their `$ref`s are spelled. */
export function samenessWithin(
  firstRoot: JsonObject,
  secondRoot: JsonObject,
): (first: unknown, second: unknown) => boolean {
  // Remembered, or a walk down to a change would search for it afresh at each level.
  const [same, different] = [new PairSet(), new PairSet()];

  /** The pairs that must be the same too, or undefined where this one differs in itself. */
  function innerPairs({ a, b }: Pair): Pair[] | undefined {
    if (Array.isArray(a) && Array.isArray(b))
      return a.length === b.length ? a.map((item, at) => ({ a: item, b: b[at] })) : undefined;
    if (!isObject(a) || !isObject(b)) return a === b ? [] : undefined;
    const pairs: Pair[] = [{ a: activeKeywords(a), b: activeKeywords(b) }];
    for (const keyword of activeKeywords(a)) {
      const [ours, theirs] = [a[keyword], b[keyword]];
      if (ours === refOf(a) && theirs === refOf(b)) {
        pairs.push({ a: refTarget(a, firstRoot) ?? ours, b: refTarget(b, secondRoot) ?? theirs });
      } else if (SCHEMA_KEYWORDS.has(keyword)) pairs.push({ a: ours, b: theirs });
      else if (MAP_KEYWORDS.has(keyword) && isObject(ours) && isObject(theirs)) {
        pairs.push(
          { a: Object.keys(ours), b: Object.keys(theirs) },
          { a: Object.values(ours), b: Object.values(theirs) },
        );
      } else if (valueKey(ours) !== valueKey(theirs)) return undefined;
    }
    return pairs;
  }

  return (first, second) => {
    const seen = new PairSet();
    const queue: Pair[] = [{ a: first, b: second }];
    for (const pair of queue) {
      if (isObject(pair.a) && (seen.has(pair) || same.has(pair))) continue;
      const inner = different.has(pair) ? undefined : innerPairs(pair);
      if (!inner) {
        for (let outer: Pair | undefined = pair; outer; outer = outer.within)
          if (isObject(outer.a)) different.add(outer);
        return false;
      }
      if (isObject(pair.a)) seen.add(pair);
      for (const { a, b } of inner) queue.push({ a, b, within: pair });
    }
    for (const pair of queue) if (isObject(pair.a)) same.add(pair);
    return true;
  };
}
