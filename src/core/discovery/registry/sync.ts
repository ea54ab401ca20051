import type { RegistryListing } from '#shared/discovery/registry.ts';
import { SondeError } from '#shared/problem.ts';
import { fetchLatest, fetchPage } from './api.ts';
import { packageForAgents } from './plan.ts';
import type { RegistryRecord } from './record.ts';
import type { Change, Snapshot, SnapshotEntry } from './snapshot.ts';

const MAX_PAGES = 20_000;
const MAX_DESCRIPTION = 500;
const LOOKUP_TIMEOUT_MS = 30_000;
/** A change can be committed a little after the time that it carries. */
const OVERLAP_MS = 60_000;

export function listingOf({ name, title, description = '', version, status }: RegistryRecord): RegistryListing {
  const deprecated = status === 'deprecated' || undefined;
  return { name, title, description: description.slice(0, MAX_DESCRIPTION), version, deprecated };
}

function entryOf(record: RegistryRecord): SnapshotEntry | undefined {
  const item = record.status === 'deleted' ? undefined : packageForAgents(record);
  return item && { ...listingOf(record), package: item };
}

async function changesIn(
  base: string,
  records: RegistryRecord[],
  snapshot: Snapshot,
  signal: AbortSignal,
): Promise<Omit<Change, 'state'>> {
  const latest = new Map<string, RegistryRecord | undefined>();
  for (const record of records) if (record.isLatest !== false) latest.set(record.name, record);
  for (const { name, version, status } of records) {
    // Deleting a server's newest version makes an older one the latest, without listing that one as changed.
    const wasStored = status === 'deleted' && snapshot.entries.get(name)?.version === version;
    if (wasStored && !latest.has(name)) latest.set(name, await fetchLatest(base, name, LOOKUP_TIMEOUT_MS, signal));
  }
  const change: Omit<Change, 'state'> = { put: [], drop: [] };
  for (const [name, record] of latest) {
    const [entry, stored] = [record && entryOf(record), snapshot.entries.get(name)];
    if (entry && JSON.stringify(entry) !== JSON.stringify(stored)) change.put.push(entry);
    if (!entry && stored) change.drop.push(name);
  }
  return change;
}

/** Brings the snapshot up to date from wherever it stopped: every server at first, later only what has changed. */
export async function syncSnapshot(
  base: string,
  snapshot: Snapshot,
  signal: AbortSignal,
  onPage: () => void,
): Promise<void> {
  const cursors = new Set<string>();
  // A pass that is taken up again misses what changed behind its cursor meanwhile, so another follows it.
  let passes = snapshot.state.pass ? 2 : 1;
  while (passes > 0) {
    const { since, pass, completedAt } = snapshot.state;
    const filters = since ? { updated_since: since, include_deleted: 'true' } : { version: 'latest' };
    const page = await fetchPage(base, { ...filters, cursor: pass?.cursor }, signal);
    const change = await changesIn(base, page.records, snapshot, signal);
    const startedAt = pass?.startedAt ?? page.time;
    const times = page.records.map((record) => Date.parse(record.updatedAt ?? '') || 0);
    const newest = Math.max(pass?.newest ?? (Date.parse(since ?? '') || 0), ...times);
    const [cursor, fetchedAt] = [page.nextCursor, Date.now()];
    if (cursor === undefined) {
      const upTo = new Date(Math.min(newest, startedAt - OVERLAP_MS)).toISOString();
      snapshot.commit({ ...change, state: { completedAt: fetchedAt, fetchedAt, since: upTo } });
      cursors.clear();
      passes--;
    } else if (cursors.has(cursor) || cursors.add(cursor).size > MAX_PAGES) {
      const fix = 'Check SONDE_REGISTRY_URL. What has arrived can still be searched.';
      throw new SondeError({ code: 'registry-endless', message: "The Registry's list of servers does not end.", fix });
    } else
      snapshot.commit({ ...change, state: { completedAt, fetchedAt, since, pass: { cursor, startedAt, newest } } });
    onPage();
  }
}
