import type { Change } from './changes.ts';

/** The outcome of one probe. */
export interface Sample {
  /** Milliseconds since the epoch. */
  time: number;
  up: boolean;
  score: number;
  startupMs: number | null;
  roundTripMs: number | null;
  tools: number;
  errors: number;
  warnings: number;
  /** Why it is down. */
  problem?: string;
}

export interface Alert {
  event: 'down' | 'recovered' | 'score-dropped' | 'catalog-changed';
  server: string;
  /** ISO 8601. */
  time: string;
  /** One sentence. Chat services show a webhook's `text`. */
  text: string;
  score: number;
  /** The first changes of a catalog, the breaking ones first. */
  changes?: Change[];
}

export interface History {
  samples: Sample[];
  alerts: Alert[];
}

export const MIN_INTERVAL_MS = 100;
export const MAX_INTERVAL_MS = 86_400_000;
const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** `500ms`, `60s`, `5m` or `1h`; a bare number is seconds. Undefined for anything else, or out of range. */
export function parseInterval(text: string): number | undefined {
  const [, amount, unit = 's'] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)?$/.exec(text.trim()) ?? [];
  const ms = Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
  return ms >= MIN_INTERVAL_MS && ms <= MAX_INTERVAL_MS ? ms : undefined;
}
