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

export type Roots = readonly [JsonObject, JsonObject];

/** Whether two schemas say the same, keyword for keyword, apart from prose and from where their `$ref`s lead. */
export function sameSchema(first: unknown, second: unknown, [firstRoot, secondRoot]: Roots): boolean {
  const seen = new Map<JsonObject, Set<JsonObject>>();
  const keywords = (schema: JsonObject): string[] => Object.keys(schema).filter((key) => !INERT_KEYWORDS.has(key));
  const queue: [unknown, unknown][] = [[first, second]];
  for (const [a, b] of queue) {
    if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
      a.forEach((item, index) => queue.push([item, b[index]]));
    } else if (!isObject(a) || !isObject(b)) {
      if (valueKey(a) !== valueKey(b)) return false;
    } else if (!seen.get(a)?.has(b)) {
      seen.set(a, (seen.get(a) ?? new Set<JsonObject>()).add(b));
      if (JSON.stringify(keywords(a)) !== JSON.stringify(keywords(b))) return false;
      for (const keyword of keywords(a)) {
        const [ours, theirs] = [a[keyword], b[keyword]];
        if (ours === refOf(a)) queue.push([refTarget(a, firstRoot) ?? ours, refTarget(b, secondRoot) ?? theirs]);
        else if (SCHEMA_KEYWORDS.has(keyword)) queue.push([ours, theirs]);
        else if (MAP_KEYWORDS.has(keyword) && isObject(ours) && isObject(theirs)) {
          queue.push([Object.keys(ours), Object.keys(theirs)], [Object.values(ours), Object.values(theirs)]);
        } else if (valueKey(ours) !== valueKey(theirs)) return false;
      }
    }
  }
  return true;
}
