import { plural } from '#shared/format.ts';
import type { Database } from './database.ts';

const BATCH_ROWS = 5000;
const CHATTER = "(kind IN ('stderr', 'noise') OR (kind = 'notification' AND direction = 'in' AND size < 1000000))";

/** Deletes the oldest frames that match, up to about `bytes`, and leaves one gap row for all that has gone so far. */
function removeFrames(database: Database, which: string, bytes: number): number {
  const oldest = `SELECT id, size FROM frames WHERE ${which} ORDER BY id LIMIT ${BATCH_ROWS}`;
  const running = `SELECT id, sum(size + 100) OVER (ORDER BY id) - size - 100 AS freed FROM (${oldest})`;
  const last = database.value<number>(`SELECT max(id) FROM (${running}) WHERE freed < ?`, bytes);
  if (last === undefined) return 0;
  const time = database.value<number>('SELECT time FROM frames WHERE id = ?', last) ?? 0;
  const [gap] = database.all<{ id: number; time: number; count: number }>(
    "SELECT id, time, size AS count FROM frames WHERE kind = 'gap' AND source = 0 LIMIT 1",
  );
  const removed = database.run(`DELETE FROM frames WHERE ${which} AND id <= ?`, last);
  const count = removed + (gap?.count ?? 0);
  const text = `${plural(count, 'frame')} from before this point were removed to stay within the size limit`;
  if (gap) database.run('DELETE FROM frames WHERE id = ?', gap.id);
  const at = gap && gap.id > last ? gap : { id: last, time };
  database.run(
    "INSERT INTO frames (id, source, time, direction, kind, size, subject, failed, redacted, body) VALUES (?, 0, ?, 'local', 'gap', ?, ?, 0, 0, ?)",
    at.id,
    at.time,
    count,
    text,
    text,
  );
  return removed;
}

/**
 * Frees up to about `bytes` in one short step: logs and notifications first, then the oldest of the other frames and
 * calls. Returns false when nothing is left to remove.
 */
export function evict(database: Database, bytes: number): boolean {
  let removed = 0;
  database.transaction(() => {
    removed = removeFrames(database, CHATTER, bytes);
    if (removed > 0) return;
    removed = removeFrames(database, "kind != 'gap'", bytes / 2);
    const oldestKept = database.value<number>("SELECT time FROM frames WHERE kind != 'gap' ORDER BY id LIMIT 1");
    // Clearing the traffic leaves calls that are older than any frame.
    const sql =
      "DELETE FROM calls WHERE rowid IN (SELECT rowid FROM calls ORDER BY rowid LIMIT 100) AND record ->> 'time' < ?";
    removed += database.run(sql, (oldestKept ?? Date.now()) - 1000);
  });
  return removed > 0;
}
