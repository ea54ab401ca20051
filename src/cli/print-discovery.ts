import { shortened } from '#shared/text.ts';
import type { Discovery } from '#core/discovery/discover.ts';
import { parametersOf } from '#core/discovery/parameters.ts';
import { asString, type CatalogEntry, LIST_KINDS, type ListKind } from '#shared/catalog.ts';
import { ADVERTISED_KINDS, type Advertisement, describeOffer, type SiteReport } from '#shared/discovery/site.ts';
import { inert, paint, print, redactor, oneLine } from './terminal.ts';

const HEADINGS: Record<ListKind, string> = {
  tools: 'Tools',
  resources: 'Resources',
  resourceTemplates: 'Resource templates',
  prompts: 'Prompts',
};
const MAX_SUMMARY = 140;

const shown = (text: string): string => oneLine(redactor.redact(text));

/** Prose as one short line, redacted and inert. */
export function summary(text: string): string {
  return inert(shortened(redactor.redact(text).replace(/\s+/g, ' ').trim(), MAX_SUMMARY));
}

function entryLines(kind: ListKind, { key, value }: CatalogEntry): string[] {
  const parameters = parametersOf(value.inputSchema).map(
    ({ name, type, required }) => `${name}${required ? '' : '?'}: ${type}`,
  );
  const signature = kind === 'tools' ? paint('dim', shown(`(${parameters.join(', ')})`)) : '';
  const description = summary(asString(value.description) ?? '');
  return [`  ${paint('cyan', shown(key))}${signature}`, ...(description ? [`      ${description}`] : [])];
}

function advertisementLines(who: string, servers: Advertisement[]): string[] {
  const lines = servers.flatMap((server) => [
    `    ${[server.name ?? 'unnamed', server.version].filter(Boolean).join(' ')}`,
    ...server.endpoints.map(({ url, transport }) => `      endpoint: ${url} (${transport})`),
    ...ADVERTISED_KINDS.flatMap((kind) => (server[kind] ? `      ${describeOffer(kind, server[kind])}` : [])),
  ]);
  return [`  ${who}`, ...(lines.length > 0 ? lines : ['    nothing'])];
}

export function printSite({ documents }: SiteReport): void {
  for (const { url, anonymous, authenticated } of documents) {
    print(paint('bold', shown(url)));
    const signedIn = authenticated ? advertisementLines('With credentials:', authenticated) : [];
    print([...advertisementLines('Without credentials:', anonymous), ...signedIn].map(shown).join('\n'));
  }
}

export function printDiscovery({
  serverName,
  identity,
  catalog,
  advertised,
}: Pick<Discovery, 'serverName' | 'identity' | 'catalog' | 'advertised'>): void {
  const about = identity ? `${identity.name} ${identity.version}, revision ${identity.protocolVersion}` : 'failed';
  print(`${paint('bold', shown(serverName))}  ${paint(identity ? 'dim' : 'red', summary(about))}`);
  for (const kind of LIST_KINDS) {
    const entries = catalog[kind]?.entries ?? [];
    if (entries.length > 0)
      print(
        [`${HEADINGS[kind]} (${entries.length})`, ...entries.flatMap((entry) => entryLines(kind, entry))].join('\n'),
      );
  }
  if (advertised) printSite(advertised);
}
