import { setTimeout as delay } from 'node:timers/promises';
import type { RegistryListing, RegistrySearch, RegistryServer, SnapshotStatus } from '#shared/discovery/registry.ts';
import { type SearchFields, searchTerms, TextSearch } from '#shared/discovery/text-search.ts';
import { plural, formatSpan } from '#shared/format.ts';
import { InputError, type Problem, problemOf, SondeError } from '#shared/problem.ts';
import { fetchLatest, fetchPage, registryUrl } from './api.ts';
import { plansOf } from './plan.ts';
import type { RegistryRecord } from './record.ts';
import { Snapshot, type SnapshotEntry } from './snapshot.ts';
import { listingOf, syncSnapshot } from './sync.ts';

/** The Registry asks its readers to sync about hourly. */
const FRESH_MS = 3_600_000;
const FIRST_SYNC_WAIT_MS = 4000;
const REFRESH_WAIT_MS = 2000;
const LIVE_TIMEOUT_MS = 6000;
const MAX_LIVE_WORDS = 3;

function fieldsOf({ name, title = '', description, deprecated }: RegistryListing): SearchFields {
  // Most names start with `io.github.`, which says nothing about GitHub.
  const slash = name.indexOf('/');
  const publisher = name.slice(name.lastIndexOf('.', slash) + 1, slash);
  return {
    name: `${name.slice(slash + 1)} ${title}`,
    text: `${description} ${publisher}`,
    weight: deprecated ? 0.3 : 1,
  };
}

function recordOf({ package: item, deprecated, ...listing }: SnapshotEntry): RegistryRecord {
  return { ...listing, status: deprecated ? 'deprecated' : 'active', packages: [item] };
}

export function describeServer(record: RegistryRecord): RegistryServer {
  const website = [record.websiteUrl, record.repository?.url].find((url) => /^https?:\/\//.test(url ?? ''));
  const options = plansOf(record).map(({ kind, source, inputs, unavailable }) => ({
    kind,
    source,
    inputs,
    unavailable,
  }));
  return { ...listingOf(record), website, options };
}

export interface RefreshOptions {
  /** How long to wait for it. It goes on afterwards, until `stop`. */
  waitMs?: number;
  /** Even if this process synced within the hour. */
  force?: boolean;
  signal?: AbortSignal;
}

/** One Registry, behind the window, the command and the MCP server alike. Making one contacts nothing. */
export class Registry {
  readonly #url = registryUrl();
  readonly #snapshot = new Snapshot(this.#url);
  #stop = new AbortController();
  readonly #onStatus: (status: SnapshotStatus) => void;
  #index: { revision: number; search: TextSearch<SnapshotEntry> } | undefined;
  #syncing: Promise<void> | undefined;
  #syncedAt = -Infinity;
  #failure: Problem | undefined;

  constructor(onStatus: (status: SnapshotStatus) => void = () => {}) {
    this.#onStatus = onStatus;
  }

  /** Resolves with the reason if the sync failed within the wait. */
  async refresh({ waitMs, force, signal }: RefreshOptions = {}): Promise<Problem | undefined> {
    if (!this.#syncing) {
      this.#snapshot.load();
      if (!force && this.#isFresh) return undefined;
      this.#syncing = this.#sync().finally(() => {
        this.#syncing = undefined;
        this.#onStatus(this.status());
      });
    }
    const wait = waitMs ?? (this.#snapshot.state.completedAt ? REFRESH_WAIT_MS : FIRST_SYNC_WAIT_MS);
    await Promise.race([this.#syncing, delay(Math.min(wait, 2 ** 31 - 1), undefined, { ref: false, signal })]);
    return this.#failure;
  }

  status(): SnapshotStatus {
    const { entries, state } = this.#snapshot;
    const time = state.completedAt ?? state.fetchedAt;
    const ageSeconds = time === undefined ? null : Math.max(0, Math.round((Date.now() - time) / 1000));
    const held = plural(entries.size, 'server');
    const note = state.completedAt
      ? `Descriptions are searched in a snapshot that is ${formatSpan(ageSeconds ?? 0)} old.`
      : `The first sync is not finished, so results are partial: they come from the ${held} that arrived so far.`;
    const trouble = this.#failure ? ` It could not be refreshed. ${this.#failure.message}` : '';
    return {
      servers: entries.size,
      complete: state.completedAt !== undefined,
      syncing: this.#syncing !== undefined,
      fresh: this.#isFresh,
      ageSeconds,
      note: note + trouble,
    };
  }

  /** The best matches among the servers that an agent may start. It reads what is loaded, and contacts nothing. */
  searchSnapshot(query: string, limit: number): SnapshotEntry[] {
    const { entries, revision } = this.#snapshot;
    const exact = entries.get(query.trim());
    if (exact) return [exact];
    if (this.#index?.revision !== revision)
      this.#index = { revision, search: new TextSearch([...entries.values()], fieldsOf) };
    return this.#index.search.search(query, limit);
  }

  /** For a person: the snapshot's matches together with live ones of every kind, which are not stored. */
  async search(query: string, limit: number, options: RefreshOptions = {}): Promise<RegistrySearch> {
    const [, live] = await Promise.all([this.refresh(options), this.#searchLive(query.trim(), options.signal)]);
    this.throwIfEmptyAndFailed(live.records.length);
    const records = new Map(
      [...this.searchSnapshot(query, limit).map(recordOf), ...live.records].map((record) => [record.name, record]),
    );
    const exact = records.get(query.trim());
    const ranked = new TextSearch([...records.values()], (record) => fieldsOf(listingOf(record))).search(query, limit);
    const snapshot = this.status();
    if (live.failed)
      snapshot.note += ' The live search failed, so remote servers and those with variables may be missing.';
    return { servers: (exact ? [exact] : ranked).map(describeServer), snapshot };
  }

  /** With nothing to search, "no matches" would be a wrong answer. */
  throwIfEmptyAndFailed(otherRecords = 0): void {
    if (this.#failure && this.#snapshot.entries.size + otherRecords === 0) throw new SondeError(this.#failure);
  }

  /** The live record, so that a server deleted since the last sync is not started; offline, the stored one. */
  async lookUp(name: string, signal?: AbortSignal): Promise<RegistryRecord> {
    const record = await fetchLatest(this.#url, name, LIVE_TIMEOUT_MS, signal).catch((error: unknown) => {
      if (!this.#syncing) this.#snapshot.load();
      const stored = this.#snapshot.entries.get(name);
      if (!stored || signal?.aborted) throw error;
      return recordOf(stored);
    });
    if (record) return record;
    this.#syncedAt = -Infinity;
    const fix = 'Search the Registry, and use a name exactly as it is listed, such as com.example/tides.';
    throw new InputError({
      code: 'not-in-registry',
      message: `The Registry has no server "${name}", or has deleted it.`,
      fix,
    });
  }

  /** Ends a sync that is under way. The next one takes it up from there. */
  stop(): void {
    this.#stop.abort();
  }

  get #isFresh(): boolean {
    return Date.now() - this.#syncedAt < FRESH_MS;
  }

  async #sync(): Promise<void> {
    this.#failure = undefined;
    const { signal } = (this.#stop = new AbortController());
    try {
      await syncSnapshot(this.#url, this.#snapshot, signal, () => this.#onStatus(this.status()));
      this.#syncedAt = Date.now();
    } catch (error) {
      if (!signal.aborted) this.#failure = problemOf(error);
    }
  }

  /** The Registry matches one piece of text of three letters or more, in names only, so each word is asked for. */
  async #searchLive(query: string, signal?: AbortSignal): Promise<{ records: RegistryRecord[]; failed: boolean }> {
    const words = /^\S+\/\S+$/.test(query) ? [query] : searchTerms(query).filter((word) => word.length >= 3);
    const pages = await Promise.allSettled(
      words
        .slice(0, MAX_LIVE_WORDS)
        .map((search) => fetchPage(this.#url, { search, version: 'latest' }, signal, LIVE_TIMEOUT_MS)),
    );
    const records = pages.flatMap((page) => (page.status === 'fulfilled' ? page.value.records : []));
    return {
      records: records.filter((record) => record.status !== 'deleted'),
      failed: pages.some((page) => page.status === 'rejected'),
    };
  }
}
