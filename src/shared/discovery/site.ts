import { plural, someNames } from '../format.ts';

export const ADVERTISED_KINDS = ['tools', 'resources', 'prompts'] as const;
export type AdvertisedKind = (typeof ADVERTISED_KINDS)[number];

/** What one document says of one server. All of it is the site's own claim. */
export interface Advertisement extends Partial<Record<AdvertisedKind, { count?: number; names?: string[] }>> {
  name?: string;
  version?: string;
  description?: string;
  endpoints: { url: string; transport: 'http' | 'sse' }[];
}

export interface SiteDocument {
  url: string;
  /** What anyone is shown. Empty where the document is only given to those with credentials. */
  anonymous: Advertisement[];
  /** What the given credentials are shown. Absent when there were none, or the document is on another origin. */
  authenticated?: Advertisement[];
  /** The reply to credentials differs, yet a shared cache may hand it to others. */
  cacheLeak?: boolean;
}

export interface SiteReport {
  documents: SiteDocument[];
  /** Documents that seem to exist but could not be read. */
  problems: string[];
}

export function advertisementsIn({ documents }: SiteReport): Advertisement[] {
  return documents.flatMap(({ anonymous, authenticated = [] }) => [...anonymous, ...authenticated]);
}

/** `3 tools: a, b (1 not named)`. */
export function describeOffer(
  kind: AdvertisedKind,
  { count, names = [] }: { count?: number; names?: string[] },
  maxNames = Infinity,
): string {
  const total = count ?? names.length;
  const listed = someNames(names, maxNames);
  const unnamed =
    total > names.length ? ` (${names.length > 0 ? `${total - names.length} not named` : 'no names'})` : '';
  return `${plural(total, kind.slice(0, -1))}${listed && `: ${listed}`}${unnamed}`;
}

/** For a token as people paste it, with or without its scheme. */
export function bearerHeaders(token: string): Record<string, string> {
  const bare = token.trim().replace(/^bearer +/i, '');
  return bare ? { Authorization: `Bearer ${bare}` } : {};
}
