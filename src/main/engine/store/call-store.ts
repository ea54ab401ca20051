import type { CallRecord } from '#shared/contract/calls.ts';
import type { Database } from './database.ts';
import { likePattern } from './frame-filter.ts';

export interface StoredCall {
  call: CallRecord;
  /** JSON text, as the user wrote it. */
  params: string;
  /** The response frame; empty when there was none. */
  reply: string;
}

export class CallStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  add(calls: StoredCall[]): void {
    this.#database.transaction(() => {
      for (const { call, params, reply } of calls) {
        this.#database.run(
          'INSERT OR REPLACE INTO calls VALUES (?, ?, ?, ?)',
          call.id,
          JSON.stringify(call),
          params,
          reply,
        );
      }
    });
  }

  get(id: string): StoredCall | undefined {
    const [row] = this.#database.all<{ record: string; params: string; reply: string }>(
      'SELECT * FROM calls WHERE id = ?',
      id,
    );
    return row && { call: JSON.parse(row.record) as CallRecord, params: row.params, reply: row.reply };
  }

  /** The newest calls first. `containing` searches their names, arguments and results. */
  newest(limit: number, containing = ''): CallRecord[] {
    const columns = ["record ->> 'subject'", "record ->> 'serverName'", 'params', 'reply'];
    const matches = columns.map((column) => `${column} LIKE ?1 ESCAPE '\\'`).join(' OR ');
    return this.#database
      .all<{ record: string }>(
        `SELECT record FROM calls WHERE ${matches} ORDER BY rowid DESC LIMIT ?2`,
        likePattern(containing),
        limit,
      )
      .map(({ record }) => JSON.parse(record) as CallRecord);
  }

  clear(): void {
    this.#database.run('DELETE FROM calls');
    this.#database.shrink();
  }
}
