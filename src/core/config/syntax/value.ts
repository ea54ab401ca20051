import { isObject } from '#shared/catalog.ts';
import { InputError } from '#shared/problem.ts';

/** A number, boolean or null, with the spelling that it has in the file. */
export class Literal {
  readonly text: string;
  readonly value: number | boolean | null;

  constructor(text: string, value: number | boolean | null) {
    this.text = text;
    this.value = value;
  }
}

export type Table = Map<string, Value>;
export type Value = string | Literal | Value[] | Table;
/** A value to write. */
export type Plain = string | number | boolean | null | undefined | Plain[] | PlainTable;
export type PlainTable = { [key: string]: Plain };
export type KeyPath = (string | number)[];
export type Member = [key: string | number, value: Plain];
export type SyntaxId = 'json' | 'toml' | 'yaml';

export interface Document {
  root: Value | undefined;
  /** Keys that are written more than once. The last one counts. */
  duplicates: KeyPath[];
}

export function valueAt(value: Value | undefined, ...path: KeyPath): Value | undefined {
  return path.reduce<Value | undefined>((parent, key) => {
    if (parent instanceof Map) return parent.get(String(key));
    return Array.isArray(parent) && typeof key === 'number' ? parent[key] : undefined;
  }, value);
}

/** Undefined for null, a list or a table. */
export function textOf(value: Value | undefined): string | undefined {
  if (value instanceof Literal) return value.value === null ? undefined : value.text;
  return typeof value === 'string' ? value : undefined;
}

export function textsOf(value: Value | undefined): string[] {
  return Array.isArray(value) ? value.flatMap((item) => textOf(item) ?? []) : [];
}

/** Slips that break any of the syntaxes, and that a parser reports in words of no help. */
const SLIPS: [line: RegExp, cause: string, fix: string][] = [
  [/^(?:<{7}|={7}|>{7})/, 'a merge conflict was left in the file.', 'Resolve the conflict.'],
  [/^\s*```/, 'a Markdown code fence was left in the file.', 'Remove the lines that start with ```.'],
  [
    /^[^"']*(?:"[^"]*"[^"']*)*[\u00a0\u200b-\u200d\u202f]/,
    'the line has an invisible character, such as a no-break space.',
    'Retype its spaces.',
  ],
  [
    /^[^"']*(?:"[^"]*"[^"']*)*[“”„‘’]/,
    'curly quotes stand in for straight ones.',
    'Retype them in a plain text editor.',
  ],
];

export function syntaxError(text: string, offset: number, cause: string, fix: string): InputError {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const start = lines.at(-1) ?? '';
  const line = start.length < 1000 ? start + (text.slice(offset, offset + 1000).split(/[\r\n]/)[0] ?? '') : '';
  const [, what = cause, next = fix] = SLIPS.find(([pattern]) => pattern.test(line)) ?? [];
  return new InputError({
    code: 'config-syntax',
    message: `line ${lines.length}, column ${start.length + 1}: ${what}`,
    fix: next,
  });
}

/** Runs a parser, and puts the name of what it read into its error. */
export function namingSource<Result>(source: string, parse: () => Result): Result {
  try {
    return parse();
  } catch (error) {
    if (error instanceof InputError) throw new InputError({ ...error.problem, message: `${source}, ${error.message}` });
    if (!(error instanceof RangeError)) throw error;
    const message = `${source} is nested too deeply to be read.`;
    throw new InputError({ code: 'config-too-deep', message, fix: 'Check that it is the right file.' });
  }
}

export const BACKSLASH_CAUSE = 'a backslash is not escaped, as often happens in a Windows path.';

export function isPlainTable(value: Plain): value is PlainTable {
  return isObject(value);
}

/** `value` inside the containers that `path` leads through. */
export function nest(path: KeyPath, value: Plain): Plain {
  return path.reduceRight<Plain>((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}

/** Changes a document's text in place, so that every other byte stays. */
export interface Editor {
  stringify(root: PlainTable): string;
  /** Sets the value at `path`, making what leads to it. Undefined removes a table's member. */
  set(text: string, path: KeyPath, value: Plain): string;
  /** Adds members to a container that already has some, in one pass over the text. */
  append(text: string, path: KeyPath, members: Member[]): string;
  /** Where the last key of `path` is written. */
  keyRanges(text: string, path: KeyPath): [number, number][];
}

export function startsWith(path: KeyPath, prefix: KeyPath): boolean {
  return prefix.every((key, at) => key === path[at]);
}
