import { compactJson, tryParseJson } from '../json-text.ts';
import { InputError } from '../problem.ts';
import { SECRET_REFERENCE } from '../secrets.ts';
import { jsonEscaped } from '../text.ts';

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_.-]*`;
export const VARIABLE_NAME = new RegExp(`^${NAME}$`, 'u');

const PLACEHOLDER = String.raw`\{\{ *(${NAME}) *\}\}`;
/** Groups: the doubled braces that make it literal, the variable, the secret. */
const IN_TEXT = String.raw`(\{\{)?${PLACEHOLDER}|${SECRET_REFERENCE.source}`;
/** A string value that is one placeholder and nothing else. In valid JSON an unescaped quote before `{{` opens a string. */
const WHOLE_VALUE = String.raw`(?<!\\)"${PLACEHOLDER}"(?!\s*:)`;
const PATTERNS = {
  text: new RegExp(`(?!)()|${IN_TEXT}`, 'gu'),
  json: new RegExp(`${WHOLE_VALUE}|${IN_TEXT}`, 'gu'),
};

const LONE_PLACEHOLDER = new RegExp(`^\\s*${PLACEHOLDER}\\s*$`, 'u');

export function isPlaceholder(typed: string): boolean {
  return LONE_PLACEHOLDER.test(typed);
}

export interface Scope {
  /** The value as JSON text. */
  variable(name: string): string | undefined;
  /** Without it, references to secrets stay as they are. */
  secret?(name: string): string | undefined;
  /** A name for which this is true is ordinary text, not a missing variable. */
  isLiteral?(name: string): boolean;
  /** What to do about a missing name. */
  fix: string;
}

/** A string's characters, or any other value's JSON. */
export function textOf(valueText: string): string {
  return valueText.startsWith('"') ? (JSON.parse(valueText) as string) : valueText;
}

/** One pass, so that a value which came from a server is never itself searched for names. */
function expand(text: string, pattern: RegExp, scope: Scope, encode: (value: string) => string): string {
  const missing = new Set<string>();
  const expanded = text.replace(pattern, (found, whole?: string, doubled?: string, inner?: string, secret?: string) => {
    const name = whole ?? inner;
    if (name === undefined ? !scope.secret : scope.isLiteral?.(name)) return found;
    if (doubled) return found.slice(2);
    const value = name === undefined ? scope.secret?.(secret ?? '') : scope.variable(name);
    if (value === undefined) missing.add(name === undefined ? found : `{{${name}}}`);
    return value === undefined ? found : whole ? value : encode(name === undefined ? value : textOf(value));
  });
  if (missing.size === 0) return expanded;
  const message = `${[...missing].join(', ')} ${missing.size === 1 ? 'has' : 'have'} no value.`;
  throw new InputError({ code: 'missing-variable', message, fix: scope.fix });
}

export function expandText(text: string, scope: Scope, encode = (value: string): string => value): string {
  return expand(text, PATTERNS.text, scope, encode);
}

/** `"{{name}}"` becomes the variable's own JSON, whatever its type. Inside a longer string it becomes text. */
export function expandJson(text: string, scope: Scope): string {
  return expand(text, PATTERNS.json, scope, jsonEscaped);
}

/** For a prompt's arguments, which the protocol wants as strings. */
export function expandJsonStrings(text: string, scope: Scope): string {
  return expandText(text, scope, jsonEscaped);
}

/** Doubles the opening braces of what would be read as a variable, so that it is sent as it stands. */
export function escapeBraces(text: string, isLiteral = (_name: string): boolean => true): string {
  return text.replace(new RegExp(PLACEHOLDER, 'gu'), (found, name: string) => (isLiteral(name) ? `{{${found}` : found));
}

/** What a user typed for a value, as JSON text: JSON where it parses, and otherwise a string. */
export function typedValue(typed: string): string {
  return tryParseJson(typed) === undefined ? JSON.stringify(typed) : compactJson(typed);
}

export function looksLikeJson(typed: string): boolean {
  return /^\s*(?:\[|\{(?!\{))/.test(typed);
}

/** The reverse of `typedValue`: a string has quotes only where it would be taken for something else. */
export function valueAsTyped(valueText: string): string {
  const text = textOf(valueText);
  return tryParseJson(text) === undefined && !looksLikeJson(text) && !/[\r\n]/.test(text) ? text : valueText;
}
