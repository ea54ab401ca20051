import type { Engine } from '../engine.ts';

/** State that belongs with the traffic store, and so goes when that is replaced. */
export function recall<Value>({ database }: Engine, key: string): Value | undefined {
  const json = database.value<string>('SELECT json FROM memory WHERE key = ?', key);
  return json === undefined ? undefined : (JSON.parse(json) as Value);
}

export function remember({ database }: Engine, key: string, value: unknown): void {
  database.run('INSERT OR REPLACE INTO memory VALUES (?, ?)', key, JSON.stringify(value));
}
