import { isUtf8 } from 'node:buffer';
import type { StoredFrame, TrafficRow, TrafficSource } from '#shared/contract/traffic.ts';
import type { Frame, HttpExchange } from '#shared/frame.ts';
import type { Redactor } from '#core/secrets/redactor.ts';
import type { Database } from './database.ts';

const PREVIEW_LENGTH = 200;
const SUMMARY = `frames.id, time, direction, kind, size, method, subject, status, failed, redacted, rpc_id AS rpcId,
  latency AS latencyMs, pair_id AS pairId, finding, ifnull(sources.id, '') AS sourceId, ifnull(name, '') AS sourceName`;
const FROM =
  'FROM frames LEFT JOIN sources ON key = source WHERE frames.id IN (SELECT value FROM json_each(?)) ORDER BY frames.id';
/** These have no method to show, so their row shows the start of their text. */
const SHOWN_AS_TEXT = new Set(['stderr', 'noise', 'event']);

type Row = Record<string, unknown> & { sourceId: string; sourceName: string; finding: string | null };

function rowOf({ sourceId, sourceName, finding, failed, redacted, ...columns }: Row): TrafficRow {
  const present = Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== null));
  const source = { id: sourceId, name: sourceName };
  return {
    ...present,
    source,
    failed: failed === 1,
    redacted: redacted === 1,
    finding: finding ? JSON.parse(finding) : undefined,
  } as TrafficRow;
}

/** Frames to and from their table. All that is written has been through the redactor. */
export class FrameTable {
  readonly #database: Database;
  readonly #redactor: Redactor;
  #lastHttp: { exchange: HttpExchange; text: string } | undefined;

  constructor(database: Database, redactor: Redactor) {
    this.#database = database;
    this.#redactor = redactor;
  }

  /** Adds or renames a source, and gives the number that its frames refer to it by. */
  sourceKey({ id, name }: TrafficSource): number {
    const sql =
      'INSERT INTO sources (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name RETURNING key';
    return this.#database.value<number>(sql, id, this.#redactor.redact(name)) ?? 0;
  }

  sources(): TrafficSource[] {
    return this.#database.all<TrafficSource>('SELECT id, name FROM sources ORDER BY key');
  }

  insert(sourceKey: number, frame: Frame): void {
    const redactor = this.#redactor;
    const text = redactor.redact(frame.text);
    const isTextRedacted = text !== frame.text;
    const http = frame.http && this.#httpText(frame.http);
    // A notification's labels are cut from its text, so they hold a secret only where the text does.
    const label = (part: string | undefined): string | null =>
      (part && (isTextRedacted || frame.kind !== 'notification') ? redactor.redact(part) : part) ?? null;
    const subject = label(frame.subject) ?? (SHOWN_AS_TEXT.has(frame.kind) ? text : undefined);
    const status = label(frame.status);
    const failed = frame.failed ? 1 : 0;
    this.#database.run(
      'INSERT OR REPLACE INTO frames VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      frame.id,
      sourceKey,
      frame.time,
      frame.direction,
      frame.kind,
      frame.size,
      label(frame.method),
      subject?.slice(0, PREVIEW_LENGTH).replaceAll('\0', '␀') ?? null,
      status,
      failed,
      text.includes('${secret:') || http?.includes('${secret:') ? 1 : 0,
      label(frame.rpcId),
      frame.latencyMs ?? null,
      frame.pairId ?? null,
      frame.finding ? JSON.stringify(redactor.redactValue(frame.finding)) : null,
      http ?? null,
      // node:sqlite reads text only up to a NUL.
      (isTextRedacted ? undefined : frame.bytes) ?? (text.includes('\0') ? Buffer.from(text) : text),
    );
    if (frame.pairId === undefined) return;
    const sql = 'UPDATE frames SET status = ?, failed = max(failed, ?), latency = ?, pair_id = ? WHERE id = ?';
    this.#database.run(sql, status, failed, frame.latencyMs ?? null, frame.id, frame.pairId);
  }

  rows(ids: number[]): TrafficRow[] {
    return this.#database.all<Row>(`SELECT ${SUMMARY} ${FROM}`, JSON.stringify(ids)).map(rowOf);
  }

  frames(ids: number[]): StoredFrame[] {
    type Whole = Row & { http: string | null; body: string | Uint8Array };
    return this.#database
      .all<Whole>(`SELECT ${SUMMARY}, http, body ${FROM}`, JSON.stringify(ids))
      .map(({ http, body, ...row }) => ({
        ...rowOf(row),
        http: http ? JSON.parse(http) : undefined,
        ...(typeof body === 'string'
          ? { text: body }
          : {
              text: Buffer.from(body).toString(),
              base64: isUtf8(body) ? undefined : Buffer.from(body).toString('base64'),
            }),
      }));
  }

  /** All frames of a stream share one exchange, which is redacted once for a run of them. */
  #httpText(exchange: HttpExchange): string {
    if (this.#lastHttp?.exchange !== exchange)
      this.#lastHttp = { exchange, text: JSON.stringify(this.#redactor.redactValue(exchange)) };
    return this.#lastHttp.text;
  }
}
