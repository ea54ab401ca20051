import { closeSync, existsSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { asObject } from '#shared/catalog.ts';
import { messageOf, SondeError } from '#shared/problem.ts';
import { dataPath } from '#core/paths.ts';
import { newerVersionError, setAside } from '#core/stored-file.ts';
import schema from './schema.sql?raw';

const VERSION = 1;
const MAX_STATEMENTS = 200;
// SQLite's primary result codes.
const DAMAGED = new Set([11, 26]);
const CANNOT_WRITE = new Set([3, 8, 10, 13, 14]);

const resultCode = (error: unknown): number => Number(asObject(error).errcode) & 0xff;

function connect(path: string): DatabaseSync {
  const database = new DatabaseSync(path);
  try {
    const version = Number(database.prepare('PRAGMA user_version').get()?.user_version);
    if (version > VERSION) throw newerVersionError(path);
    database.exec('PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
    database.exec('PRAGMA journal_size_limit = 16000000');
    if (version === 0) database.exec(`BEGIN; ${schema}; PRAGMA user_version = ${VERSION}; COMMIT`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** The SQLite store. If its file is damaged or cannot be written, it says so and carries on with another. */
export class Database {
  /** Rises when the store is replaced, so that what was cached from the old one can be dropped. */
  generation = 0;
  readonly #path: string;
  readonly #report: (error: unknown) => void;
  readonly #statements = new Map<string, StatementSync>();
  #connection: DatabaseSync | undefined;
  #inTransaction = false;

  constructor(report: (error: unknown) => void, path = dataPath('traffic.sqlite')) {
    this.#report = report;
    this.#path = path;
  }

  run(sql: string, ...values: SQLInputValue[]): number {
    return this.#guarded(() => Number(this.#statement(sql).run(...values).changes));
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#guarded(() => this.#statement(sql).all(...values) as Row[]);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...values: SQLInputValue[]): Value | undefined {
    return (Object.values(this.all<object>(sql, ...values)[0] ?? {})[0] as Value | null) ?? undefined;
  }

  /** `work` runs a second time if the store has to be replaced under it. */
  transaction(work: () => void): void {
    this.#guarded(() => {
      const connection = this.#open();
      this.#inTransaction = true;
      try {
        connection.exec('BEGIN');
        work();
        connection.exec('COMMIT');
      } finally {
        this.#inTransaction = false;
        if (connection.isTransaction) connection.exec('ROLLBACK');
      }
    });
  }

  usedBytes(): number {
    const sql =
      'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size';
    return this.value<number>(sql) ?? 0;
  }

  /** Gives freed space back to the disk, and with it what was deleted. */
  shrink(): void {
    this.#guarded(() => this.#open().exec('PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)'));
  }

  close(): void {
    this.#statements.clear();
    this.#connection?.close();
    this.#connection = undefined;
  }

  #statement(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= MAX_STATEMENTS) this.#statements.clear();
      this.#statements.set(sql, (statement = this.#open().prepare(sql)));
    }
    return statement;
  }

  #open(): DatabaseSync {
    if (this.#connection) return this.#connection;
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      // SQLite gives its side files the mode of this one.
      closeSync(openSync(this.#path, 'a', 0o600));
      return (this.#connection = connect(this.#path));
    } catch (error) {
      return this.#replace(error);
    }
  }

  #guarded<Result>(work: () => Result): Result {
    if (this.#inTransaction) return work();
    try {
      return work();
    } catch (error) {
      if (!DAMAGED.has(resultCode(error)) && !CANNOT_WRITE.has(resultCode(error))) throw error;
      this.#replace(error);
      return work();
    }
  }

  #replace(cause: unknown): DatabaseSync {
    this.close();
    this.generation++;
    if (DAMAGED.has(resultCode(cause))) {
      const aside = setAside(this.#path);
      for (const side of ['-wal', '-shm'])
        if (existsSync(this.#path + side)) renameSync(this.#path + side, aside + side);
      const message = `The traffic store was damaged. It was set aside as ${aside}.`;
      this.#report(
        new SondeError({
          code: 'damaged-store',
          message,
          fix: 'Sonde started a new one. Your servers and collections are not affected.',
        }),
      );
      return this.#open();
    }
    const message = `Traffic cannot be saved to ${this.#path}: ${messageOf(cause)}`;
    const fix =
      'It is kept in memory until Sonde closes. Free some disk space or make the folder writable, then restart.';
    this.#report(cause instanceof SondeError ? cause : new SondeError({ code: 'cannot-save', message, fix }));
    return (this.#connection = connect(':memory:'));
  }
}
