import { appendFileSync, existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { asObject, isObject } from '#shared/catalog.ts';
import type { Alert, History, Sample } from '#shared/doctor/monitor.ts';
import { tryParseJson } from '#shared/json-text.ts';
import type { ServerSpec } from '#shared/server.ts';
import { dataPath } from '../../paths.ts';
import { Redactor } from '../../secrets/redactor.ts';
import { sha256 } from '../../sha256.ts';
import { newerVersionError, writePrivateFile } from '../../stored-file.ts';

const VERSION = 1;
const HEADER = JSON.stringify({ version: VERSION });
/** About 15,000 probes. At this size the older half is dropped. */
const MAX_BYTES = 2_000_000;

/** The same for the window and the command, and unchanged when a secret is renewed. */
export function historyKey(spec: ServerSpec): string {
  const { name, command, args, cwd, url, origin } = spec;
  const text = Redactor.forServers([spec]).redact(
    JSON.stringify([name, command, args, cwd, url, origin?.file ?? null]),
  );
  return sha256(text).slice(0, 16);
}

/** One server's probes and alerts, as JSON Lines that are only appended to, and its last catalog. */
export class HistoryFile {
  readonly #path: string;
  readonly catalogPath: string;

  constructor(key: string) {
    this.#path = dataPath('monitor', `${key}.jsonl`);
    this.catalogPath = dataPath('monitor', `${key}.catalog.json`);
  }

  /** A line that a crash left unfinished is passed over. */
  read(): History {
    const records = this.#lines().map((line) => asObject(tryParseJson(line)));
    const { version } = records[0] ?? {};
    if (typeof version === 'number' && version > VERSION) throw newerVersionError(this.#path);
    const all = (field: string): unknown[] => records.map((record) => record[field]).filter(isObject);
    return { samples: all('sample') as Sample[], alerts: all('alert') as Alert[] };
  }

  append(sample: Sample, alerts: Alert[]): void {
    const size = statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
    if (size === 0 || size > MAX_BYTES) {
      const lines = this.#lines().slice(1);
      writePrivateFile(this.#path, [HEADER, ...lines.slice(lines.length / 2)].join('\n'));
    }
    // Each record starts its own line, so that an unfinished one spoils no other.
    const records = [{ sample }, ...alerts.map((alert) => ({ alert }))];
    appendFileSync(this.#path, records.map((record) => `\n${JSON.stringify(record)}`).join(''));
  }

  remove(): void {
    for (const path of [this.#path, this.catalogPath]) rmSync(path, { force: true });
  }

  #lines(): string[] {
    return existsSync(this.#path) ? readFileSync(this.#path, 'utf8').split('\n') : [];
  }
}
