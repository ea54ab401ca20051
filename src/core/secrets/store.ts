import { z } from 'zod';
import { dataPath } from '#core/paths.ts';
import { StoredFile } from '#core/stored-file.ts';

export interface Keychain {
  encrypt(text: string): Promise<string>;
  decrypt(sealed: string): Promise<string>;
}

export interface SecretPolicy {
  keychain?: Keychain;
  /** Where a new secret goes. It may ask the user. */
  place?(): Promise<'keychain' | 'file' | 'run'>;
  /** Called the first time that a sealed secret cannot be opened. */
  onOutOfReach?(): void;
}

const schema = z.object({
  secrets: z
    .record(z.string(), z.union([z.object({ value: z.string() }), z.object({ sealed: z.string() })]))
    .default({}),
});

/**
 * Secrets by key. Without a keychain, as in the command, they go to a private file, and those that the app sealed with
 * the OS keychain are out of reach.
 */
export class SecretStore {
  readonly #file = new StoredFile(dataPath('secrets.json'), 1, schema);
  readonly #forThisRun = new Map<string, string>();
  readonly #policy: SecretPolicy;
  #hasBeenOutOfReach = false;

  constructor(policy: SecretPolicy = {}) {
    this.#policy = policy;
  }

  async get(key: string): Promise<string | undefined> {
    if (this.#forThisRun.has(key)) return this.#forThisRun.get(key);
    const { secrets } = this.#file.read();
    const stored = Object.hasOwn(secrets, key) ? secrets[key] : undefined;
    if (!stored || 'value' in stored) return stored?.value;
    // It stays in the file, since a keychain that is locked now may open it later.
    const value = await this.#policy.keychain?.decrypt(stored.sealed).catch(() => undefined);
    if (value === undefined && !this.#hasBeenOutOfReach) {
      this.#hasBeenOutOfReach = true;
      this.#policy.onOutOfReach?.();
    }
    return value;
  }

  /** With `keepShared`, a secret that the command can read stays where it can. */
  async set(key: string, value: string, { keepShared = false } = {}): Promise<void> {
    const isShared = keepShared && 'value' in (this.#file.read().secrets[key] ?? {});
    const place = isShared ? 'file' : ((await this.#policy.place?.()) ?? 'file');
    if (place === 'run') {
      this.delete((other) => other === key);
      this.#forThisRun.set(key, value);
      return;
    }
    const sealed = place === 'keychain' ? await this.#policy.keychain?.encrypt(value) : undefined;
    this.#file.update(({ secrets }) => void (secrets[key] = sealed ? { sealed } : { value }));
    this.#forThisRun.delete(key);
  }

  /** Copies a secret as it is stored, so one that is out of reach goes along too. */
  copy(from: string, to: string): void {
    const held = this.#forThisRun.get(from);
    const stored = this.#file.read().secrets[from];
    if (held !== undefined) this.#forThisRun.set(to, held);
    else if (stored) this.#file.update(({ secrets }) => void (secrets[to] = stored));
  }

  /** Says whether the file held any. */
  delete(matches: (key: string) => boolean): boolean {
    for (const key of this.#forThisRun.keys()) if (matches(key)) this.#forThisRun.delete(key);
    const entries = Object.entries(this.#file.read().secrets);
    const kept = entries.filter(([key]) => !matches(key));
    if (kept.length < entries.length) this.#file.write({ secrets: Object.fromEntries(kept) });
    return kept.length < entries.length;
  }
}
