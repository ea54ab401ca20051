// Each unit ends where its figure would round up to the next, so that nothing reads "1000.0 kB".
export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  if (bytes < 999_950) return `${(bytes / 1e3).toFixed(1)} kB`;
  return bytes < 999_950_000 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function formatDuration(ms: number): string {
  if (ms < 9.95) return `${ms.toFixed(1)} ms`;
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(ms < 9995 ? 2 : 1)} s`;
}

/** `1,234`. Intl would do, but its first use costs the command tens of milliseconds. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 tool`, `5,000 tools`. */
export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b, c and 7 more`. */
export function someNames(names: string[], most = 3): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${formatCount(names.length - most)} more` : '');
}

const SPAN_UNITS: [seconds: number, name: string][] = [
  [86_400, 'day'],
  [3600, 'hour'],
  [60, 'minute'],
];

/** A longer time: `90 seconds`, `5 minutes`, `3 days`. It is rounded down, unless it is to be exact. */
export function formatSpan(seconds: number, { isExact = false } = {}): string {
  const fits = ([size]: [number, string]): boolean => seconds >= 2 * size && (!isExact || seconds % size === 0);
  const [size, unit] = SPAN_UNITS.find(fits) ?? [];
  return size && unit ? plural(Math.floor(seconds / size), unit) : plural(seconds, 'second');
}
