import { randomBytes } from 'node:crypto';
import { asString } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { namedSecret, SECRET_REFERENCE, secretPattern, secretReference, secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';

const SECRET_WORDS = 'key|token|secret|password|passphrase|authorization|cookie';
/** `"api_key": "…"`, also one level down inside a JSON string. A bare `"key"` is nearly always a map's key. */
const NAMED_MEMBER = new RegExp(
  String.raw`(?<=(?:${SECRET_WORDS})(?<!"key)\\?"\s{0,8}:\s{0,8})(\\?")((?:[^"\\]|\\[^"]){1,8192})(?=\1)`,
  'gi',
);
const MEMBER_NAME = /([\w-]+)\\?"\s*:\s*$/;
/** `API_KEY=…` in a log line, a query or a form body. */
const ASSIGNMENT = new RegExp(String.raw`\b([\w-]{0,48}(?:${SECRET_WORDS}))=([^\s&"'\\]{1,8192})`, 'gi');
const BEARER = /\b(Bearer )([\w.~+/=-]{16,8192})/g;
const URL_PASSWORD = /(:\/\/[^\s/:@"\\]{0,256}:)([^\s/@"\\]{1,256})(?=@)/g;
const WORTH_A_LOOK = new RegExp(String.raw`(?:${SECRET_WORDS})(?:\\?"|=)|Bearer |://[^\s/"]{1,512}@`, 'i');
const MAX_REMEMBERED = 1000;

const jsonEscaped = (text: string): string => JSON.stringify(text).slice(1, -1);
const asciiEscaped = (text: string): string =>
  text.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The ways that a value turns up in traffic: plain, in JSON once or twice, and in a URL. */
function spellings(value: string): string[] {
  const once = jsonEscaped(value);
  const inUrl = new URLSearchParams({ '': value }).toString().slice(1);
  return [value, once, asciiEscaped(once), once.replaceAll('/', '\\/'), jsonEscaped(once), inUrl];
}

/**
 * Turns secrets into named references such as `${secret:API_KEY}`. Redacted JSON is still JSON.
 * It knows the values that it is given, and also spots values that the text itself names as secrets.
 */
export class Redactor {
  readonly #valueByReference = new Map<string, string>();
  readonly #referenceBySpelling = new Map<string, string>();
  readonly #remembers: boolean;
  #known: RegExp | undefined;

  /** With `remember`, spotted values are kept in memory, so that `reveal` resolves them and their echoes are caught. */
  constructor({ remember = false }: { remember?: boolean } = {}) {
    this.#remembers = remember;
  }

  static forServers(specs: ServerSpec[]): Redactor {
    const redactor = new Redactor();
    for (const spec of specs) redactor.addServer(spec);
    return redactor;
  }

  addServer(spec: ServerSpec, namePrefix = ''): void {
    for (const { name, value } of secretsOf(spec)) this.add(namePrefix + name, value);
  }

  /** Returns the value's reference. */
  add(name: string, value: string): string {
    const existing = this.#referenceBySpelling.get(value);
    if (existing) return existing;
    let reference = secretReference(name);
    if (this.#valueByReference.has(reference)) reference = secretReference(uniqueName(name));
    this.#valueByReference.set(reference, value);
    for (const spelling of spellings(value)) this.#referenceBySpelling.set(spelling, reference);
    this.#known = undefined;
    return reference;
  }

  redact(text: string): string {
    const spotted = WORTH_A_LOOK.test(text) ? this.#redactNamed(text) : text;
    if (this.#referenceBySpelling.size === 0) return spotted;
    this.#known ??= this.#compile();
    return spotted.replace(this.#known, (found) => this.#referenceBySpelling.get(found) ?? found);
  }

  /** Redacts every string and key in plain data, such as a report or a set of headers. */
  redactValue<Value>(value: Value, name = ''): Value {
    if (typeof value === 'string') {
      const named = name === 'key' ? value : this.#hide(name, value);
      return this.redact(named) as Value;
    }
    if (Array.isArray(value)) return value.map((item: unknown) => this.redactValue(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [this.redact(key), this.redactValue(item, key)]),
    ) as Value;
  }

  /** Puts known values back. `missing` names the references that stay, for the caller to ask about. */
  reveal(text: string, within: 'json' | 'text'): { text: string; missing: string[] } {
    const missing = new Set<string>();
    const revealed = text.replace(SECRET_REFERENCE, (reference, name: string) => {
      const value = this.#valueByReference.get(reference);
      if (value === undefined) missing.add(name);
      return value === undefined ? reference : within === 'json' ? jsonEscaped(value) : value;
    });
    return { text: revealed, missing: [...missing] };
  }

  #compile(): RegExp {
    const alternatives = [...this.#referenceBySpelling.keys()]
      .toSorted((a, b) => b.length - a.length)
      .map(secretPattern);
    return new RegExp([SECRET_REFERENCE.source, ...alternatives].join('|'), 'g');
  }

  #redactNamed(text: string): string {
    return text
      .replace(NAMED_MEMBER, (_, quote: string, value: string, at: number) => {
        const name = MEMBER_NAME.exec(text.slice(Math.max(0, at - 80), at))?.[1] ?? '';
        return quote + this.#hide(name, value, quote.length === 1);
      })
      .replace(ASSIGNMENT, (_, name: string, value: string) => `${name}=${this.#hide(name, value)}`)
      .replace(BEARER, (_, scheme: string, value: string) => scheme + this.#hide('token', value))
      .replace(URL_PASSWORD, (_, start: string, value: string) =>
        value.includes('{') ? start + value : start + this.#spotted('password', value),
      );
  }

  #hide(name: string, text: string, isJsonEscaped = false): string {
    const value = text.includes('${secret:') ? undefined : namedSecret(name, text)[0]?.value;
    return value ? text.replace(value, () => this.#spotted(name, value, isJsonEscaped)) : text;
  }

  #spotted(name: string, spelling: string, isJsonEscaped = false): string {
    const known = this.#referenceBySpelling.get(spelling);
    if (known) return known;
    if (!this.#remembers || this.#valueByReference.size >= MAX_REMEMBERED) return secretReference(name);
    // The suffix keeps a later run from resolving this reference to another value of the same name.
    return this.add(uniqueName(name), (isJsonEscaped && asString(tryParseJson(`"${spelling}"`))) || spelling);
  }
}

function uniqueName(name: string): string {
  return `${name}#${randomBytes(3).toString('hex')}`;
}
