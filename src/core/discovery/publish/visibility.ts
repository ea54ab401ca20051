import { asObject } from '#shared/catalog.ts';
import { matchesWithGaps } from '#shared/text.ts';
import type { Item } from './api.d.ts';

const DEVELOPMENT_TOOLS = new Set(['server_control', 'restart_server', 'reload_server', 'hot_reload']);

/** Why no policy may list this item, or undefined if one may. */
export function whyHidden(item: Item, dev = false): string | undefined {
  if (typeof item.name !== 'string') return 'it has no name';
  if (/^(?:internal)?_/i.test(item.name)) return 'its name marks it as internal';
  if (asObject(item._meta)['sonde/discoverable'] === false) return 'it opts out with "sonde/discoverable": false';
  if (!dev && DEVELOPMENT_TOOLS.has(item.name.toLowerCase().replaceAll('-', '_'))) return 'it is a development tool';
  return undefined;
}

/** `*` stands for any text. */
export function matchesAny(name: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => matchesWithGaps(name, pattern.split('*')));
}

/** Looser than a rule's `show`, since a slip here would list the name. */
export function hiddenBy(patterns: readonly string[]): (name: string) => boolean {
  const loose = (text: string): string => text.normalize('NFKC').trim().toLowerCase();
  const loosened = patterns.map(loose);
  return (name) => loosened.length > 0 && matchesAny(loose(name), loosened);
}
