import { setImmediate as nextTurn } from 'node:timers/promises';
import type { StoredFrame, TrafficFilter, TrafficPage, TrafficSource } from '#shared/contract/traffic.ts';
import type { Frame } from '#shared/frame.ts';
import type { Redactor } from '#core/secrets/redactor.ts';
import { continueFrameIdsAfter } from '#core/wire/recorder.ts';
import type { Database } from './database.ts';
import { evict } from './eviction.ts';
import { frameCondition } from './frame-filter.ts';
import { FrameTable } from './frame-table.ts';
import { TrafficView } from './traffic-view.ts';
import { type Pausable, type Queued, WriteQueue } from './write-queue.ts';

interface Options {
  redactor: Redactor;
  limitBytes: () => number;
  onChange: () => void;
  onSources: (sources: TrafficSource[]) => void;
}

/** Eviction goes this far below the limit, so that it does not run again for each new frame. */
const TRIM_TO = 0.9;
const FIRST_ANSWER_MS = 30;

/** All recorded frames: queues and stores them within the size limit, and serves the rows in view. */
export class TrafficStore {
  readonly #database: Database;
  readonly #options: Options;
  readonly #table: FrameTable;
  readonly #queue = new WriteQueue((batch) => this.#write(batch));
  #view: { key: string; view: TrafficView } | undefined;
  #knownSources = '';
  #isTrimming = false;

  constructor(database: Database, options: Options) {
    this.#database = database;
    this.#options = options;
    this.#table = new FrameTable(database, options.redactor);
    continueFrameIdsAfter(database.value<number>('SELECT max(id) FROM frames') ?? 0);
  }

  /** Frames must come in the order that a `Recorder` made them. `producer` is paused while too many of its frames wait. */
  add(source: TrafficSource, frame: Frame, producer?: Pausable): void {
    this.#queue.add({ source, frame, producer });
  }

  /** Stores all waiting frames now. */
  flush(): void {
    this.#queue.flush();
  }

  sources(): TrafficSource[] {
    return this.#table.sources();
  }

  frame(id: number): StoredFrame | undefined {
    this.#queue.flush(id);
    return this.#table.frames([id])[0];
  }

  page(filter: TrafficFilter, from: number | null, until: number | null, count: number): TrafficPage {
    const view = this.#viewOf(filter, count);
    view.catchUp();
    const end = Math.min(view.end, until ?? Infinity);
    const first = Math.max(view.start, Math.min(from ?? Infinity, end - count));
    const rows = this.#table.rows(view.ids(first, Math.min(end, first + count)));
    return { start: view.start, end, from: first, rows, searching: view.isSearching };
  }

  /** Every matching frame, oldest first, read in steps that leave the thread free in between. */
  async *matching(filter: TrafficFilter): AsyncGenerator<StoredFrame> {
    this.flush();
    const view = new TrafficView(this.#database, frameCondition(filter));
    for (; view.isSearching; await nextTurn()) view.searchOlder();
    for (let from = view.start; from < 0; from += 200, await nextTurn())
      yield* this.#table.frames(view.ids(from, from + 200));
  }

  /** Deletes one source's frames, or all. */
  clear(sourceId: string | null): void {
    this.flush();
    this.#database.transaction(() => {
      if (sourceId === null) this.#database.run('DELETE FROM frames');
      else this.#database.run('DELETE FROM frames WHERE source = (SELECT key FROM sources WHERE id = ?)', sourceId);
      this.#database.run('DELETE FROM sources WHERE ifnull(id = ?, TRUE)', sourceId);
    });
    this.#database.shrink();
    this.#view = undefined;
    this.#announce();
  }

  /** Brings the store back within its limit, in short steps. */
  trim(): void {
    if (this.#isTrimming || this.#database.usedBytes() <= this.#options.limitBytes()) return;
    this.#isTrimming = true;
    const step = (): void => {
      const excess = this.#database.usedBytes() - this.#options.limitBytes() * TRIM_TO;
      if (excess > 0 && evict(this.#database, excess)) return void setImmediate(step);
      this.#isTrimming = false;
      this.#database.shrink();
      this.#view = undefined;
      this.#announce();
    };
    step();
  }

  #viewOf(filter: TrafficFilter, count: number): TrafficView {
    const key = JSON.stringify([filter.sourceId, filter.query, this.#database.generation]);
    if (this.#view?.key === key) return this.#view.view;
    const view = new TrafficView(this.#database, frameCondition(filter));
    this.#view = { key, view };
    const deadline = performance.now() + FIRST_ANSWER_MS;
    while (view.isSearching && -view.start < count && performance.now() < deadline) view.searchOlder();
    void this.#searchOn(view);
    return view;
  }

  async #searchOn(view: TrafficView): Promise<void> {
    for (await nextTurn(); view.isSearching && this.#view?.view === view; await nextTurn()) {
      view.searchOlder();
      this.#options.onChange();
    }
  }

  #write(batch: Queued[]): void {
    this.#database.transaction(() => {
      const keys = new Map<string, number>();
      for (const { source, frame } of batch) {
        if (!keys.has(source.id)) keys.set(source.id, this.#table.sourceKey(source));
        this.#table.insert(keys.get(source.id) ?? 0, frame);
      }
    });
    this.trim();
    this.#announce();
  }

  #announce(): void {
    const sources = this.sources();
    if (JSON.stringify(sources) !== this.#knownSources) this.#options.onSources(sources);
    this.#knownSources = JSON.stringify(sources);
    this.#options.onChange();
  }
}
