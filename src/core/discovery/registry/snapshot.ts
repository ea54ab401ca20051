import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { dataPath } from '#core/paths.ts';
import { newerVersionError, writePrivateFile } from '#core/stored-file.ts';
import { asObject } from '#shared/catalog.ts';
import type { RegistryListing } from '#shared/discovery/registry.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { sha256 } from '../../sha256.ts';
import type { Package } from './record.ts';

const VERSION = 1;

/** A server that an agent may start. Nothing else is ever stored. */
export interface SnapshotEntry extends RegistryListing {
  package: Package;
}

export interface SyncState {
  /** When a pass last reached the final page. */
  completedAt?: number;
  /** When a page last arrived. */
  fetchedAt?: number;
  /** Everything that the Registry changed up to this time is here. */
  since?: string;
  /** A pass that is under way: its next page, the Registry's time at its start, and the newest change that it met. */
  pass?: { cursor: string; startedAt: number; newest: number };
}

export interface Change {
  put: SnapshotEntry[];
  drop: string[];
  state: SyncState;
}

/** It counts only if `after` is the id of the last line that counted, so a torn line or a second writer leaves no hole. */
interface Line extends Change {
  version: number;
  id: string;
  after: string | null;
}

/**
 * The stored copy of one Registry, as JSON Lines. Each page is one appended line, so it is there whole or not at all
 * and costs only its own size. A finished pass folds them into one.
 */
export class Snapshot {
  readonly path: string;
  readonly entries = new Map<string, SnapshotEntry>();
  state: SyncState = {};
  /** Rises whenever `entries` changes. */
  revision = 0;
  #lastId: string | null = null;
  #seenSize = 0;

  constructor(registryUrl: string) {
    this.path = dataPath('registry', `${sha256(registryUrl).slice(0, 16)}.jsonl`);
  }

  /** Reads the file, unless it is as this process last saw it. */
  load(): void {
    const size = this.#size();
    if (size === this.#seenSize) return;
    this.entries.clear();
    this.revision++;
    [this.state, this.#lastId] = [{}, null];
    for (const text of size > 0 ? readFileSync(this.path, 'utf8').split('\n') : []) {
      const line = asObject(tryParseJson(text)) as Partial<Line>;
      if ((line.version ?? 0) > VERSION) throw newerVersionError(this.path);
      if (line.after === this.#lastId && Array.isArray(line.put) && Array.isArray(line.drop)) this.#apply(line as Line);
    }
    this.#seenSize = size;
  }

  commit(change: Change): void {
    const line: Line = { version: VERSION, id: randomUUID(), after: this.#lastId, ...change };
    const hasWork = change.put.length + change.drop.length > 0 || this.state.pass !== undefined;
    this.#apply(line);
    if (line.after === null || (hasWork && !change.state.pass)) {
      const whole: Line = { ...line, after: null, put: [...this.entries.values()], drop: [] };
      writePrivateFile(this.path, JSON.stringify(whole));
    } else appendFileSync(this.path, `\n${JSON.stringify(line)}`, { mode: 0o600 });
    this.#seenSize = this.#size();
  }

  #apply({ id, put, drop, state }: Line): void {
    for (const name of drop) this.entries.delete(name);
    for (const entry of put) this.entries.set(entry.name, entry);
    if (put.length + drop.length > 0) this.revision++;
    [this.state, this.#lastId] = [state, id];
  }

  #size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }
}
