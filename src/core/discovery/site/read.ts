import { HttpClient } from '#core/wire/http/http-client.ts';
import { isObject } from '#shared/catalog.ts';
import type { Advertisement, SiteDocument, SiteReport } from '#shared/discovery/site.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { messageOf } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { fetchText } from '../fetch-text.ts';
import { parseSiteDocument } from './parse.ts';

const WELL_KNOWN = [
  'ai-catalog.json',
  'mcp/server-card.json',
  'mcp-server-card',
  'mcp/catalog.json',
  'mcp',
  'mcp.json',
];
const ACCEPT = 'application/mcp-server-card+json, application/ai-catalog+json, application/json';
const MAX_DOCUMENT_BYTES = 5_000_000;
const MAX_LINKS = 20;
const MAX_REDIRECTS = 3;

export interface SiteOptions {
  /** The caller's credentials. They go to the site's own origin only. */
  headers?: Record<string, string>;
  /** Also reads the cards that the site keeps on other origins. */
  otherOrigins?: boolean;
  /** The proxy and certificates of a saved server. */
  remote?: RemoteSettings;
  timeoutMs?: number;
  signal?: AbortSignal;
}

interface Reading {
  servers: Advertisement[];
  links: string[];
  cacheControl: string;
  vary: string;
}

async function readOne(
  url: string,
  options: SiteOptions & { client: HttpClient },
  redirects = 0,
): Promise<Reading | undefined> {
  const { headers = {}, timeoutMs = 5000, signal, client } = options;
  const request = { timeoutMs, signal, maxBytes: MAX_DOCUMENT_BYTES, client };
  const reply = await fetchText(url, { ...request, headers: { ...headers, accept: ACCEPT } });
  const next = reply.redirect;
  if (next && redirects < MAX_REDIRECTS) {
    if (next.origin === new URL(url).origin) return readOne(next.href, options, redirects + 1);
    return options.otherOrigins ? readOne(next.href, { ...options, headers: {} }, redirects + 1) : undefined;
  }
  // Unlike a 404, these say nothing about whether there is a document.
  if (reply.status >= 500 || reply.status === 429) throw new Error(`it answered HTTP ${reply.status}`);
  if (reply.status !== 200) return undefined;
  const document = tryParseJson(reply.text);
  if (isObject(document)) {
    const { 'cache-control': cacheControl = '', vary = '' } = reply.headers;
    return { ...parseSiteDocument(document, url), cacheControl, vary };
  }
  // Many sites answer every path with their home page.
  if (reply.text.trimStart().startsWith('{')) throw new Error('it is not valid JSON');
  return undefined;
}

/** RFC 9111: a shared cache keeps a reply to `Authorization` only when told to, but knows nothing of other headers. */
function isShareable({ cacheControl, vary }: Reading, headers: Record<string, string>): boolean {
  const names = Object.keys(headers).map((name) => name.toLowerCase());
  if (/private|no-store|no-cache/i.test(cacheControl)) return false;
  if (vary.split(',').some((name) => ['*', ...names].includes(name.trim().toLowerCase()))) return false;
  return !names.includes('authorization') || /public|s-maxage|must-revalidate/i.test(cacheControl);
}

/** Reads every discovery document of a site, or of the site that an endpoint is on, without and with credentials. */
export async function readSite(address: string, options: SiteOptions = {}): Promise<SiteReport> {
  const { origin, pathname } = new URL(address);
  const { headers = {} } = options;
  const problems = new Map<string, string>();
  const links = new Set<string>();
  const client = new HttpClient(new URL(address), options.remote);

  async function readDocument(url: string): Promise<SiteDocument[]> {
    const attempt = (sent: Record<string, string>): Promise<Reading | undefined> =>
      readOne(url, { ...options, client, headers: sent }).catch(
        (error: unknown) => void problems.set(url, messageOf(error)),
      );
    const signsIn = Object.keys(headers).length > 0 && new URL(url).origin === origin;
    const [plain, signed] = await Promise.all([attempt({}), signsIn ? attempt(headers) : undefined]);
    for (const link of [...(plain?.links ?? []), ...(signed?.links ?? [])]) links.add(link);
    const [anonymous, authenticated] = [plain?.servers ?? [], signed?.servers];
    const differs = signed !== undefined && JSON.stringify(anonymous) !== JSON.stringify(authenticated);
    const cacheLeak = (differs && isShareable(signed, headers)) || undefined;
    return anonymous.length > 0 || authenticated?.length ? [{ url, anonymous, authenticated, cacheLeak }] : [];
  }

  const path = pathname.replace(/\/+$/, '');
  const isDocument = /\/\.well-known\/|\/server-card$|\.json$/.test(path);
  const own = isDocument ? path : `${path || '/mcp'}/server-card`;
  const places = new Set([own, ...WELL_KNOWN.map((name) => `/.well-known/${name}`)].map((place) => origin + place));
  const documents = (await Promise.all([...places].map(readDocument))).flat();
  const linked = [...links].filter(
    (url) => !places.has(url) && (options.otherOrigins || new URL(url).origin === origin),
  );
  documents.push(...(await Promise.all(linked.slice(0, MAX_LINKS).map(readDocument))).flat());

  client.close();

  const isDown = [...places].every((url) => problems.has(url));
  const unread = isDown ? [[origin, problems.get(origin + own)]] : [...problems];
  return { documents, problems: unread.map(([url, why]) => `${url} could not be read: ${why}.`) };
}
