import { asList, asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import { ADVERTISED_KINDS, type AdvertisedKind, type Advertisement } from '#shared/discovery/site.ts';

const CARD_TYPE = 'application/mcp-server-card+json';

/** `/.well-known/mcp.json` was never standardised. These are the places where sites put the endpoint, as [URL, type]. */
const ENDPOINT_PLACES: ((card: JsonObject) => [unknown, unknown][])[] = [
  (card) =>
    asList(card.remotes)
      .map(asObject)
      .map(({ url, type }) => [url, type]),
  (card) =>
    [card.transport, ...asList(card.transports)]
      .map(asObject)
      .map(({ endpoint, url, type }) => [endpoint ?? url, type]),
  (card) =>
    Object.entries(asObject(card.endpoints))
      .filter(([type]) => /streamable|^(?:sse|http|mcp)$/i.test(type))
      .map(([type, url]) => [url, type]),
  (card) => [[card.endpoint ?? card.url, card.transport ?? card.type]],
];

function httpUrl(text: unknown, base: string): string | undefined {
  // A template such as `https://{region}.example.com` cannot be reached as it stands.
  if (typeof text !== 'string' || text.includes('{') || !URL.canParse(text, base)) return undefined;
  const url = new URL(text, base);
  return /^https?:$/.test(url.protocol) ? url.href : undefined;
}

function offerOf(card: JsonObject, kind: AdvertisedKind): Advertisement[AdvertisedKind] {
  const stated = asObject(card.capabilities)[kind];
  const { available, count } = asObject(stated);
  // The older server cards write `["dynamic"]` for a list that they do not state.
  const listed = [available, stated, card[kind]].find((list) => Array.isArray(list) && list[0] !== 'dynamic');
  const names = listed && asList(listed).flatMap((item) => asString(item) ?? asString(asObject(item).name) ?? []);
  const offer = { ...(typeof count === 'number' && { count }), ...(Array.isArray(names) && { names }) };
  return Object.keys(offer).length > 0 ? offer : undefined;
}

function readCard(card: JsonObject, base: string): Advertisement {
  const endpoints = ENDPOINT_PLACES.flatMap((place) => place(card)).flatMap(([text, type]) => {
    const url = httpUrl(text, base);
    return url ? [{ url, transport: type === 'sse' ? ('sse' as const) : ('http' as const) }] : [];
  });
  const info = asObject(card.serverInfo);
  return {
    // In the older server cards, the top-level version is that of the card's format.
    name: asString(info.name ?? card.name),
    version: asString(info.version ?? card.version),
    description: asString(card.description),
    endpoints: endpoints.toSorted((a, b) => a.transport.localeCompare(b.transport)),
    ...Object.fromEntries(ADVERTISED_KINDS.map((kind) => [kind, offerOf(card, kind)])),
  };
}

/** The servers that a document describes, and the cards that it links to. */
export function parseSiteDocument(document: JsonObject, url: string): { servers: Advertisement[]; links: string[] } {
  const entries = asList(document.entries)
    .map(asObject)
    .filter((entry) => (entry.type ?? entry.mediaType) === CARD_TYPE);
  const configured = Object.entries(asObject(document.mcpServers)).map(([name, entry]) => ({
    name,
    ...asObject(entry),
  }));
  const cards = [...entries.map((entry) => entry.data), ...configured, ...asList(document.servers)].filter(isObject);
  const isList = cards.length > 0 || Array.isArray(document.entries);
  return {
    servers: (isList ? cards : [document])
      .map((card) => readCard(card, url))
      .filter((server) => server.endpoints.length > 0 || server.tools || (server.name && server.version)),
    links: entries.flatMap((entry) => httpUrl(entry.url, url) ?? []),
  };
}
