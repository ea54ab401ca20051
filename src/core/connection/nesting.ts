import type { JsonObject } from '#shared/catalog.ts';
import { nestsTooDeeply } from '../doctor/schema-nodes.ts';

/** Far above any real schema, and below the depth at which `JSON.stringify` runs out of stack. */
const MAX_LEVELS = 1000;

/** Empties the members that nest too deeply to be walked, and says so. The frame still holds them. */
export function withinNestingLimit(object: JsonObject): { value: JsonObject; problem?: string } {
  const tooDeep = Object.keys(object).filter((key) => nestsTooDeeply(object[key], MAX_LEVELS));
  if (tooDeep.length === 0) return { value: object };
  return {
    value: { ...object, ...Object.fromEntries(tooDeep.map((key) => [key, {}])) },
    problem: `Its "${tooDeep[0]}" nests more than ${MAX_LEVELS} levels deep.`,
  };
}

/** A shorter text cannot reach the limit, so most entries need no walk. */
export const couldNestTooDeeply = (text: string): boolean => text.length > 2 * MAX_LEVELS;
