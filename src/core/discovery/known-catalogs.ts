import { existsSync, readdirSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { dataPath } from '#core/paths.ts';
import type { Redactor } from '#core/secrets/redactor.ts';
import { StoredFile } from '#core/stored-file.ts';
import { asString, type Catalog, LIST_KINDS } from '#shared/catalog.ts';
import type { CatalogMatch } from '#shared/contract/discovery.ts';
import { TextSearch } from '#shared/discovery/text-search.ts';

const MAX_SUMMARY = 300;
/** Past the length of any secret, so that the first cut halves none that the second keeps. */
const MAX_REDACTED = 10_000;

const schema = z.object({
  entries: z.array(z.object({ kind: z.enum(LIST_KINDS), key: z.string(), summary: z.string() })).default([]),
});
type Entries = z.output<typeof schema>['entries'];

/** A title often only respells the name. */
const letters = (text: string): string => text.toLowerCase().replace(/ tool$|[\s_-]/g, '');

const fileOf = (serverId: string): StoredFile<z.output<typeof schema>> =>
  new StoredFile(dataPath('catalogs', `${encodeURIComponent(serverId)}.json`), 1, schema);

/** What each server offered when it was last seen, so that it can be searched without being started. */
export class KnownCatalogs {
  readonly #entries = new Map<string, Entries>();
  readonly #report: (error: unknown) => void;
  #index: { servers: string; search: TextSearch<CatalogMatch> } | undefined;

  constructor(report: (error: unknown) => void) {
    this.#report = report;
  }

  /** A list that failed keeps its earlier entries. */
  remember(serverId: string, catalog: Partial<Catalog>, redactor: Redactor): void {
    const file = fileOf(serverId);
    const earlier = file.read().entries;
    const entries = LIST_KINDS.flatMap((kind): Entries => {
      const list = catalog[kind];
      if (list?.problem && list.entries.length === 0) return earlier.filter((entry) => entry.kind === kind);
      return (list?.entries ?? []).map(({ key, value }) => {
        const title = asString(value.title ?? value.name);
        const about = [title && letters(title) !== letters(key) && title, asString(value.description)]
          .filter(Boolean)
          .join(': ');
        const summary = redactor.redact(about.slice(0, MAX_REDACTED)).slice(0, MAX_SUMMARY).replace(/\s+/g, ' ');
        return { kind, key: redactor.redact(key), summary };
      });
    });
    this.#entries.set(serverId, entries);
    this.#index = undefined;
    if (JSON.stringify(entries) !== JSON.stringify(earlier)) file.write({ entries });
  }

  /** Every word must be in an entry's name or description, or in its server's name. */
  search(query: string, servers: { id: string; name: string }[], limit: number): CatalogMatch[] {
    if (this.#index?.servers !== JSON.stringify(servers)) {
      const names = new Map(servers.map(({ id, name }) => [id, name]));
      const all = servers.flatMap(({ id }) => this.#entriesOf(id).map((entry) => ({ ...entry, serverId: id })));
      const search = new TextSearch(all, ({ key, summary, serverId }) => ({
        name: key,
        text: `${summary} ${names.get(serverId)}`,
      }));
      this.#index = { servers: JSON.stringify(servers), search };
    }
    return this.#index.search.search(query, limit, { everyWord: true });
  }

  /** Deletes the catalogs of servers that were removed. */
  keepOnly(serverIds: string[]): void {
    const folder = dataPath('catalogs');
    const kept = new Set(serverIds.map((id) => fileOf(id).path));
    const paths = existsSync(folder) ? readdirSync(folder).map((name) => dataPath('catalogs', name)) : [];
    for (const path of paths) if (path.endsWith('.json') && !kept.has(path)) rmSync(path, { force: true });
  }

  #entriesOf(serverId: string): Entries {
    if (!this.#entries.has(serverId)) {
      try {
        this.#entries.set(serverId, []).set(serverId, fileOf(serverId).read().entries);
      } catch (error) {
        this.#report(error);
      }
    }
    return this.#entries.get(serverId) ?? [];
  }
}
