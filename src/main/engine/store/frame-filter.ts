import type { SQLInputValue } from 'node:sqlite';
import type { TrafficFilter } from '#shared/contract/traffic.ts';

export interface Condition {
  sql: string;
  values: SQLInputValue[];
}

export function likePattern(text: string): string {
  return `%${text.replace(/[\\%_]/g, '\\$&')}%`;
}

const like = (column: string, text: string): Condition => ({
  sql: `ifnull(${column}, '') LIKE ? ESCAPE '\\'`,
  values: [likePattern(text)],
});

const IS = new Map([
  ['error', "failed AND kind != 'request'"],
  ['log', "kind IN ('stderr', 'noise') OR method IS 'notifications/message'"],
  ['sent', "direction = 'out'"],
  ['received', "direction = 'in'"],
]);

const FIELDS = new Map<string, (value: string) => Condition>([
  ['method', (value) => like('method', value)],
  [
    'server',
    (value) => ({
      sql: `source IN (SELECT key FROM sources WHERE ${like('name', value).sql})`,
      values: [likePattern(value)],
    }),
  ],
  ['id', (value) => ({ sql: 'rpc_id IS ? OR rpc_id IS ?', values: [value, JSON.stringify(value)] })],
  ['is', (value) => ({ sql: IS.get(value) ?? 'kind = ?', values: IS.has(value) ? [] : [value] })],
]);

function conditionOf(term: string): Condition {
  const [, minus, field = '', value = ''] = /^(-?)(\w+):(.+)$/s.exec(term) ?? [];
  const condition = FIELDS.get(field)?.(value.replace(/^"(.*)"$/s, '$1'));
  if (!condition) return { sql: "body LIKE ? ESCAPE '\\'", values: [likePattern(term.replace(/^"([^"]*)"$/, '$1'))] };
  return minus ? { ...condition, sql: `NOT (${condition.sql})` } : condition;
}

/** `method:tools/call is:error -is:log "two words"`: every term must hold, and a plain one searches the bodies. */
export function frameCondition({ sourceId, query }: TrafficFilter): Condition {
  const terms = (query.match(/(?:"[^"]*"|\S)+/g) ?? []).map(conditionOf);
  // A gap may have held any source's frames.
  const ofSource = { sql: "source = (SELECT key FROM sources WHERE id = ?) OR kind = 'gap'", values: [sourceId] };
  const all = sourceId === null ? terms : [ofSource, ...terms];
  return { sql: all.map(({ sql }) => `(${sql})`).join(' AND ') || 'TRUE', values: all.flatMap(({ values }) => values) };
}
