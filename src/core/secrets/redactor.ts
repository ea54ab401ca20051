import { randomBytes } from 'node:crypto';
import { asString } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { namedSecret, SECRET_REFERENCE, secretReference, secretsOf, secretsPattern } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { jsonEscaped, unicodeEscape } from '#shared/text.ts';
import { replaceLabelled } from './labels.ts';
import {
  ASSIGNMENT,
  BEARER,
  isOpaque,
  isOrdinary,
  isPlainWord,
  NAMED_MEMBER,
  URL_PASSWORD,
  URL_TOKEN,
  wholeName,
  WORTH_A_LOOK,
} from './spotting.ts';

const MAX_REMEMBERED = 1000;
/** Searching this much text for each value in turn takes about as long as compiling one pattern for them all. */
const COMPILE_AFTER_CHARACTERS = 50_000;

/** Of the two pairs, the one that did not match is undefined. */
type MemberMatch = [plainStart: string, plain: string, nestedStart: string, nested: string, at: number];

const asciiEscaped = (text: string): string => text.replace(/[\u0080-\uffff]/g, unicodeEscape);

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
  /** Spotted values that may be ordinary words. They are hidden after their names, and not searched for elsewhere. */
  readonly #referenceByWord = new Map<string, string>();
  /** The spellings that an assignment would take only the start of. */
  readonly #withSeparators: string[] = [];
  readonly #remembers: boolean;
  readonly #sparesWords: boolean;
  #known: RegExp | undefined;
  #searchedCharacters = 0;

  /**
   * With `remember`, spotted values are kept in memory, so that `reveal` resolves them and their echoes are caught.
   * `spareWords` is for one that sees all traffic, where a word taken for a secret would be lost from every later frame.
   */
  constructor({ remember = false, spareWords = false }: { remember?: boolean; spareWords?: boolean } = {}) {
    this.#sparesWords = spareWords;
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
    for (const spelling of spellings(value)) {
      this.#referenceBySpelling.set(spelling, reference);
      if (/[\s&"'\\]/.test(spelling)) this.#withSeparators.push(spelling);
    }
    this.#known = undefined;
    return reference;
  }

  redact(text: string): string {
    const spotted = WORTH_A_LOOK.test(text) ? this.#redactNamed(text) : text;
    if (this.#referenceBySpelling.size === 0) return spotted;
    let hidDigits = false;
    const redacted = spotted.replace(this.#patternFor(spotted), (found) => {
      hidDigits ||= /^\d+$/.test(found);
      return this.#referenceBySpelling.get(found) ?? found;
    });
    return hidDigits && typeof tryParseJson(text) === 'object' ? quoteBareReferences(redacted) : redacted;
  }

  /** Redacts every string and key in plain data, such as a report or a set of headers. */
  redactValue<Value>(value: Value, name = ''): Value {
    if (typeof value === 'string') {
      const named = this.#hide(name, value);
      return this.redact(named) as Value;
    }
    if (Array.isArray(value))
      return value.map((item: unknown, at) => this.redactValue(item, flagName(value[at - 1], item))) as Value;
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

  /** A log with a new token on every line must not have the whole pattern compiled for each. */
  #patternFor(text: string): RegExp {
    if (this.#known) return this.#known;
    const all = [...this.#referenceBySpelling.keys()];
    this.#searchedCharacters += text.length + 100;
    if (this.#searchedCharacters < COMPILE_AFTER_CHARACTERS)
      return secretsPattern(all.filter((spelling) => text.includes(spelling)));
    this.#searchedCharacters = 0;
    return (this.#known = secretsPattern(all));
  }

  #redactNamed(text: string): string {
    const named = text
      .replace(NAMED_MEMBER, (_, word: string, ...[plainStart, plain, nestedStart, nested, at]: MemberMatch) => {
        const name = wholeName(text, at, word);
        return word + (plain ? plainStart + this.#hide(name, plain, true) : nestedStart + this.#hide(name, nested));
      })
      .replace(
        ASSIGNMENT,
        (found, word: string, quote: string | undefined, value: string, at: number, whole: string) => {
          const start = at + found.length - value.length;
          if (this.#withSeparators.some((spelling) => whole.startsWith(spelling, start))) return found;
          const name = wholeName(whole, at, word);
          const isInQuery = name === 'key' && /[?&]/.test(whole.charAt(at - 1));
          return `${word}=${quote ?? ''}${this.#hide(isInQuery ? 'api_key' : name, value)}`;
        },
      )
      .replace(URL_TOKEN, (_, start: string, value: string) => start + this.#spotted('token', value))
      .replace(BEARER, (_, scheme: string, value: string) => scheme + this.#hide('token', value))
      .replace(URL_PASSWORD, (_, start: string, value: string) =>
        value.includes('{') ? start + value : start + this.#spotted('password', value),
      );
    return replaceLabelled(named, (name, spelling) =>
      this.#spotted(name, spelling, spelling.includes('\\'), spelling.length < 16 && !isOpaque(spelling)),
    );
  }

  #hide(name: string, text: string, isJsonEscaped = false): string {
    const value = text.includes('${secret:') || isOrdinary(name, text) ? undefined : namedSecret(name, text)[0]?.value;
    return value
      ? text.replace(value, () => this.#spotted(name, value, isJsonEscaped, isPlainWord(name, value)))
      : text;
  }

  #spotted(name: string, spelling: string, isJsonEscaped = false, mayBeWord = false): string {
    const known = this.#referenceBySpelling.get(spelling) ?? (mayBeWord && this.#referenceByWord.get(spelling));
    if (known) return known;
    if (!this.#remembers || this.#valueByReference.size >= MAX_REMEMBERED) return secretReference(name);
    const value = (isJsonEscaped && asString(tryParseJson(`"${spelling}"`))) || spelling;
    // The suffix keeps a later run from resolving this reference to another value of the same name.
    if (!mayBeWord || !this.#sparesWords) return this.add(uniqueName(name), value);
    const reference = secretReference(uniqueName(name));
    this.#valueByReference.set(reference, value);
    this.#referenceByWord.set(spelling, reference);
    return reference;
  }
}

/** The name of the option that `item` is the value of, if it is one. */
function flagName(before: unknown, item: unknown): string {
  return asString(item)?.startsWith('--') ? '' : (/^--([\w-]+)$/.exec(asString(before) ?? '')?.[1] ?? '');
}

/** A reference that took the place of a JSON number becomes a string. */
function quoteBareReferences(json: string): string {
  let isInString = false;
  return json.replace(/\\.|"|-?\$\{secret:[\w./#-]+\}[\deE+-]*/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' ? token : `"${token}"`;
  });
}

function uniqueName(name: string): string {
  return `${name}#${randomBytes(3).toString('hex')}`;
}
