import { type Check, type Facts, type Hit, onTrial, quoted } from '#core/doctor/checks/check.ts';
import { asString } from '#shared/catalog.ts';
import {
  ADVERTISED_KINDS,
  type AdvertisedKind,
  type Advertisement,
  type SiteDocument,
} from '#shared/discovery/site.ts';
import { someNames } from '#shared/format.ts';
import type { Item } from '../publish/api.d.ts';
import { whyHidden } from '../publish/visibility.ts';

const MAX_NAMED = 5;

const nounOf = (kind: AdvertisedKind): string => kind.slice(0, -1);
const pathOf = (url: string): string => new URL(url).pathname.replace(/\/+$/, '');

function liveItems({ catalog }: Facts, kind: AdvertisedKind): Map<string, Item> {
  const entries = [...catalog[kind].entries, ...(kind === 'resources' ? catalog.resourceTemplates.entries : [])];
  return new Map(
    entries.flatMap(({ key, value }) =>
      [key, asString(value.name) ?? key].map((name) => [name, value as unknown as Item]),
    ),
  );
}

/** A site can describe several servers. Behind a proxy the origin differs, so an endpoint is known by its path. */
function isAbout({ endpoints, name }: Advertisement, url: string, { identity }: Facts): boolean {
  return endpoints.length > 0
    ? endpoints.some((endpoint) => pathOf(endpoint.url) === pathOf(url))
    : name === identity.name;
}

function staleClaims(server: Advertisement, facts: Facts): string[] {
  const { version } = facts.identity;
  const claims =
    server.version && version && server.version !== version
      ? [`states version ${quoted(server.version)}, but the server is ${quoted(version)}`]
      : [];
  for (const kind of ADVERTISED_KINDS.filter((each) => !facts.catalog[each].problem)) {
    const { count, names = [] } = server[kind] ?? {};
    const [live, liveCount] = [liveItems(facts, kind), facts.catalog[kind].entries.length];
    const gone = names.filter((name) => !live.has(name));
    if (count !== undefined && count !== liveCount)
      claims.push(`counts ${count} ${kind}, but the server has ${liveCount}`);
    if (gone.length > 0)
      claims.push(`names ${kind} that the server does not have: ${someNames(gone.map(quoted), MAX_NAMED)}`);
  }
  return claims;
}

function leakedNames(server: Advertisement, facts: Facts): string[] {
  return ADVERTISED_KINDS.flatMap((kind) => {
    const live = liveItems(facts, kind);
    return (server[kind]?.names ?? []).flatMap((name) => {
      const why = whyHidden(live.get(name) ?? { name });
      return why ? `names the ${nounOf(kind)} ${quoted(name)}, although ${why}` : [];
    });
  });
}

function eachDocument(find: (document: SiteDocument, endpoint: string, facts: Facts) => string[]): Check['run'] {
  return onTrial(({ site }, facts): Hit[] | undefined => {
    if (!site?.documents.length) return undefined;
    return site.documents.flatMap((document) =>
      [...new Set(find(document, site.endpoint, facts))].map((claim) => ({ message: `${document.url} ${claim}.` })),
    );
  });
}

export const STALE_DOCUMENT_CHECK: Check = {
  id: 'well-known-stale',
  title: 'Its discovery documents match it',
  severity: 'warning',
  points: 2,
  most: 6,
  fix: 'Build the document from the live catalog, as `sonde publish` and `mcp-sonde/discovery` do.',
  // The live catalog was read with the credentials, so their view is the one to compare.
  run: eachDocument(({ anonymous, authenticated = anonymous }, endpoint, facts) =>
    authenticated.filter((server) => isAbout(server, endpoint, facts)).flatMap((server) => staleClaims(server, facts)),
  ),
};

export const LEAKING_DOCUMENT_CHECK: Check = {
  id: 'well-known-leak',
  title: 'Its discovery documents keep hidden names hidden',
  severity: 'warning',
  points: 5,
  most: 15,
  fix: 'Leave internal names out, and send "Cache-Control: private, no-store" with a reply that depends on its caller.',
  run: eachDocument(({ anonymous, authenticated = [], cacheLeak }, endpoint, facts) => [
    ...[...anonymous, ...authenticated]
      .filter((server) => isAbout(server, endpoint, facts))
      .flatMap((server) => leakedNames(server, facts)),
    ...(cacheLeak ? ['lets a shared cache keep what it shows only to those with credentials'] : []),
  ]),
};
