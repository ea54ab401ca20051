import { z } from 'zod';
import { dataPath } from '#core/paths.ts';
import { StoredFile } from '#core/stored-file.ts';

export interface Keychain {
  encrypt(text: string): Promise<string>;
  decrypt(sealed: string): Promise<string>;
}

export interface SecretPolicy {
  keychain: Keychain;
  /** Where a new secret goes. It may ask the user. */
  place(): Promise<'keychain' | 'file' | 'run'>;
}

const schema = z.object({
  secrets: z
    .record(z.string(), z.union([z.object({ value: z.string() }), z.object({ sealed: z.string() })]))
    .default({}),
});

/**
 * Secrets by key. Without a policy, as in the command, they go to a private file, and those that the app sealed with
 * the OS keychain are out of reach.
 */
export class SecretStore {
  readonly #file = new StoredFile(dataPath('secrets.json'), 1, schema);
  readonly #forThisRun = new Map<string, string>();
  readonly #policy: SecretPolicy | undefined;

  constructor(policy?: SecretPolicy) {
    this.#policy = policy;
  }

  async get(key: string): Promise<string | undefined> {
    if (this.#forThisRun.has(key)) return this.#forThisRun.get(key);
    const { secrets } = this.#file.read();
    const stored = Object.hasOwn(secrets, key) ? secrets[key] : undefined;
    if (!stored || 'value' in stored) return stored?.value;
    // A keychain that was reset cannot open it, which is the same as never having had it.
    return this.#policy?.keychain.decrypt(stored.sealed).catch(() => undefined);
  }

  /** With `keepShared`, a secret that the command can read stays where it can. */
  async set(key: string, value: string, { keepShared = false } = {}): Promise<void> {
    const isShared = keepShared && 'value' in (this.#file.read().secrets[key] ?? {});
    const place = isShared ? 'file' : ((await this.#policy?.place()) ?? 'file');
    if (place === 'run') {
      this.delete((other) => other === key);
      this.#forThisRun.set(key, value);
      return;
    }
    const sealed = place === 'keychain' ? await this.#policy?.keychain.encrypt(value) : undefined;
    this.#file.update(({ secrets }) => void (secrets[key] = sealed ? { sealed } : { value }));
    this.#forThisRun.delete(key);
  }

  delete(matches: (key: string) => boolean): void {
    for (const key of this.#forThisRun.keys()) if (matches(key)) this.#forThisRun.delete(key);
    const entries = Object.entries(this.#file.read().secrets);
    const kept = entries.filter(([key]) => !matches(key));
    if (kept.length < entries.length) this.#file.write({ secrets: Object.fromEntries(kept) });
  }
}
