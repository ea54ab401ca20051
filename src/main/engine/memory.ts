// Small state that belongs with the traffic store, and so goes when that is replaced.
import type { Engine } from './engine.ts';

export function recallJson({ database }: Engine, key: string): string | undefined {
  return database.value<string>('SELECT json FROM memory WHERE key = ?', key);
}

export function rememberJson({ database }: Engine, key: string, json: string): void {
  database.run('INSERT OR REPLACE INTO memory VALUES (?, ?)', key, json);
}

export function recall<Value>(engine: Engine, key: string): Value | undefined {
  const json = recallJson(engine, key);
  return json === undefined ? undefined : (JSON.parse(json) as Value);
}

export function remember(engine: Engine, key: string, value: unknown): void {
  rememberJson(engine, key, JSON.stringify(value));
}
