import type { SavedRequest } from '#shared/collections/model.ts';
import { SECRET_REFERENCE, secretReference } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { freeName } from '#shared/text.ts';
import { Redactor } from '../secrets/redactor.ts';
import type { SecretStore } from '../secrets/store.ts';
import { sha256 } from '../sha256.ts';

const keyPrefix = (path: string): string => `collection/${sha256(path).slice(0, 12)}/`;

/** `API_KEY` for `library/API_KEY#3fa1c2`: a name that an environment variable can have. */
function plainName(name: string): string {
  return name.replace(/^.*\/|#.*$/g, '').replace(/\W/g, '_');
}

/** Keeps values out of a collection's file. The file gets a reference, and this machine's secret store gets the value. */
export class CollectionSecrets {
  readonly #prefix: string;
  readonly #store: SecretStore;
  readonly #redactor = new Redactor({ remember: true });
  /** Every name that the file uses, with its value where this machine has one. */
  readonly #values = new Map<string, string | undefined>();
  readonly #unsaved = new Map<string, string>();

  static async open(path: string, text: string, store: SecretStore): Promise<CollectionSecrets> {
    const secrets = new CollectionSecrets(path, store);
    for (const name of new Set([...text.matchAll(SECRET_REFERENCE)].map(([, found = '']) => found))) {
      const value = await store.get(secrets.#prefix + name);
      secrets.#values.set(name, value);
      if (value) secrets.add(name, value);
    }
    return secrets;
  }

  private constructor(path: string, store: SecretStore) {
    this.#prefix = keyPrefix(path);
    this.#store = store;
  }

  get(name: string): string | undefined {
    return this.#values.get(name);
  }

  /** Marks a value as secret, wherever it turns up. */
  add(name: string, value: string): string {
    return this.#redactor.add(name, value);
  }

  addServer(spec: ServerSpec): void {
    this.#redactor.addServer(spec);
  }

  hide(text: string): string {
    const written = new Set(text.match(SECRET_REFERENCE));
    return this.#redactor.redact(text).replace(SECRET_REFERENCE, (reference, name: string) => {
      const { text: value, missing } = this.#redactor.reveal(reference, 'text');
      if (missing.length > 0 || written.has(reference))
        return secretReference(this.#values.has(name) ? name : plainName(name));
      const own = freeName(plainName(name), (each) => (this.#values.get(each) ?? value) !== value, '_');
      if (this.#values.get(own) === undefined) this.#unsaved.set(own, value);
      this.#values.set(own, value);
      return secretReference(own);
    });
  }

  hideRequest(request: SavedRequest): SavedRequest {
    const { name, target, argumentsText, expect } = request;
    // In an expected value a reference is a wildcard, so its value need not be kept.
    const blank = (text: string): string =>
      this.#redactor.redact(text).replace(SECRET_REFERENCE, (_, found: string) => secretReference(plainName(found)));
    return {
      ...request,
      target: this.hide(target),
      argumentsText: argumentsText && this.hide(argumentsText),
      name: blank(name),
      expect: expect.map((each) => ({
        ...each,
        path: each.path && blank(each.path),
        valueText: each.valueText && blank(each.valueText),
      })),
    };
  }

  copyTo(path: string): void {
    for (const name of this.#values.keys()) this.#store.copy(this.#prefix + name, keyPrefix(path) + name);
  }

  /** Stores the values that were hidden, so that the collection runs here as it did before it was saved. */
  async keep(): Promise<void> {
    for (const [name, value] of this.#unsaved) await this.#store.set(this.#prefix + name, value);
    this.#unsaved.clear();
  }
}
