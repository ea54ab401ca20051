import type { Database } from './database.ts';
import type { Condition } from './frame-filter.ts';

/** One step reads at most this many frames, in a few milliseconds. */
const STEP_ROWS = 10_000;

/**
 * The ids of the frames that match one filter. It starts at the newest frame and searches backwards in short steps, so
 * the first rows come at once however much is stored. Positions below zero are older than the view.
 */
export class TrafficView {
  readonly #database: Database;
  readonly #condition: Condition;
  /** Newest first. */
  readonly #older: number[] = [];
  readonly #newer: number[] = [];
  /** All frames with `#floor <= id <= #ceiling` have been searched. */
  #floor: number;
  #ceiling: number;

  constructor(database: Database, condition: Condition) {
    this.#database = database;
    this.#condition = condition;
    this.#ceiling = database.value<number>('SELECT max(id) FROM frames') ?? 0;
    this.#floor = this.#ceiling + 1;
  }

  get start(): number {
    return 0 - this.#older.length;
  }

  get end(): number {
    return this.#newer.length;
  }

  get isSearching(): boolean {
    return this.#floor > 0;
  }

  searchOlder(): void {
    const next = this.#database.value<number>('SELECT max(id) FROM frames WHERE id < ?', this.#floor) ?? 0;
    const floor = Math.max(0, next - STEP_ROWS);
    for (const id of this.#matches(floor, this.#floor - 1).reverse()) this.#older.push(id);
    this.#floor = floor;
  }

  /** Takes in the frames stored since the last call. */
  catchUp(): void {
    const ceiling = this.#database.value<number>('SELECT max(id) FROM frames') ?? 0;
    if (ceiling <= this.#ceiling) return;
    for (const id of this.#matches(this.#ceiling + 1, ceiling)) this.#newer.push(id);
    this.#ceiling = ceiling;
  }

  ids(from: number, to: number): number[] {
    const older = from < 0 ? this.#older.slice(Math.max(0, -to), -from).reverse() : [];
    return [...older, ...this.#newer.slice(Math.max(0, from), Math.max(0, to))];
  }

  #matches(lowest: number, highest: number): number[] {
    const { sql, values } = this.#condition;
    // One JSON array crosses into JavaScript many times faster than a row for each id.
    const query = `SELECT json_group_array(id) FROM (SELECT id FROM frames WHERE id BETWEEN ? AND ? AND ${sql} ORDER BY id)`;
    return JSON.parse(this.#database.value<string>(query, lowest, highest, ...values) ?? '[]') as number[];
  }
}
