import type { ServerSpec } from './server.ts';
import { escapeRegExp } from './text.ts';

export const MIN_SECRET_LENGTH = 8;

const SECRET_WORD =
  /(?:(?<!hoc|hot|mon|don|tur|whis)key|api_?keys|token|secret|passw(?:or)?d|passphrase|credentials?|authorization|cookie)(?![a-z])|_(?:pat|pass|pwd)$/;
/** The stock passwords of development set-ups, which are also the names of servers, users and parameters. */
const STOCK_PASSWORD =
  /^(?:password|postgres(?:ql)?|clickhouse|elasticsearch|keycloak|minioadmin|rabbitmq|supabase|wordpress|database|development|localhost)$/i;
const CREDENTIALS_FILE = /^(?:[~.]*[\\/]|[A-Za-z]:[\\/]).*\.json$/;
/** Names that mention a secret without holding one. */
const HARMLESS_NAME = /(?:path|file|dir|url|uri|endpoint|type|name|method|(?:progress|page|next|continuation)_?token)$/;
/** `${env:X}`, `$X`, `{env:X}`, `{{x}}`, `%X%` or `<your key>`, perhaps after an authorization scheme: a pointer, not a value. */
const REFERENCE =
  /^(?:\w+ )?(?:\$?\{\{?[^{}]*\}?\}(?<!:-[^{}]+\})|\$[A-Z_][A-Z\d_]*|%[A-Z_][A-Z\d_]*%|<[A-Za-z][A-Za-z _-]*>)$/;

/** Matches what the redactor leaves in a secret's place. Group 1 is the name. */
export const SECRET_REFERENCE = /\$\{secret:([\w./#-]+)\}/g;

export function secretReference(name: string): string {
  return `\${secret:${name.replace(/[^\w./#-]/g, '_')}}`;
}

/** Finds these secrets, the longest first, and also references, so that nothing within one is taken for a secret. */
export function secretsPattern(values: string[]): RegExp {
  const alternatives = values.toSorted((a, b) => b.length - a.length).map(secretPattern);
  return new RegExp([SECRET_REFERENCE.source, ...alternatives].join('|'), 'g');
}

/** Finds a secret in text. A short or stock one such as "test" would match ordinary words, so it counts only where a credential stands. */
function secretPattern(value: string): string {
  const escaped = escapeRegExp(value);
  if (value.length < MIN_SECRET_LENGTH || STOCK_PASSWORD.test(value))
    return `(?<=[^"][:=]|[Aa]uthorization: |[Bb]earer |Basic |Token |-password )${escaped}(?=[@&#;"\\s]|$)`;
  // Digits within a longer number are another value.
  return /^\d+$/.test(value) ? `(?<!\\d\\.?)${escaped}(?!\\.?\\d)` : escaped;
}

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replaceAll('-', '_')
    .toLowerCase();
  return SECRET_WORD.test(words) && !HARMLESS_NAME.test(words);
}

export interface NamedSecret {
  name: string;
  value: string;
}

/** What `${NAME:-default}` falls back on. */
function defaultIn(text: string): string | undefined {
  if (!text.endsWith('}')) return undefined;
  const opening = Math.max(text.lastIndexOf('{'), text.lastIndexOf('}', text.length - 2));
  const at = text.indexOf(':-', opening + 1);
  return at === -1 ? undefined : text.slice(at + 2, -1) || undefined;
}

/** The secret in one named value, such as a variable or a header: all of it, or the part after `Bearer`. */
export function namedSecret(name: string, text: string): NamedSecret[] {
  if (!isSecretName(name) || REFERENCE.test(text)) return [];
  if (/credentials$/i.test(name) && CREDENTIALS_FILE.test(text)) return [];
  const value = defaultIn(text) ?? text.replace(/^(?:bearer|basic|token|dpop) +/i, '');
  const longEnough = value.length >= (/authorization$/i.test(name) ? 1 : MIN_SECRET_LENGTH);
  return longEnough ? [{ name, value }] : [];
}

function secretsInUrls(text: string): NamedSecret[] {
  const passwords = [...text.matchAll(/:\/\/(?:\{[^\s/}]*\}|[^\s/:@{])*:([^\s/]+)@/g)].map(([, value = '']) => ({
    name: 'password',
    value,
  }));
  const tokens = [...text.matchAll(/:\/\/([\w-]{20,})@/g)].map(([, value = '']) => ({ name: 'token', value }));
  const keys = [...text.matchAll(/[?&]([\w.-]+)=([^\s&#]+)/g)].map(([, name = '', value = '']) => ({ name, value }));
  return [...passwords, ...tokens, ...keys].filter(({ name, value }) => isSecretName(name) && !REFERENCE.test(value));
}

/** `Server=db;Password=VALUE` and `host=db password=VALUE`. */
function secretsInConnectionString(text: string): NamedSecret[] {
  return [...text.matchAll(/[;\s](\w+)=([^;\s]+)/g)].flatMap(([, name = '', value = '']) =>
    namedSecret(/^pwd$/i.test(name) ? 'password' : name, value),
  );
}

/** `--api-key VALUE`, `--api-key=VALUE`, `API_KEY=VALUE` and `Authorization: VALUE`. */
function secretsInArguments(args: string[]): NamedSecret[] {
  return args.flatMap((arg, index) => {
    const [, name, value = ''] = /^(?:--\w+=(?=[\w-]+[=:]))?-*([\w-]+)(?:=|: ?)(.+)$/s.exec(arg) ?? [];
    if (name && isSecretName(name)) return namedSecret(name, value);
    const flag = /^--?([\w-]+)$/.exec(args[index - 1] ?? '')?.[1];
    return flag && !arg.startsWith('--') ? namedSecret(flag, arg) : [];
  });
}

/** Each value of an entry that can be marked as a secret, with its place. */
export function markableValues({
  args,
  env,
  headers,
  url,
}: Pick<ServerSpec, 'args' | 'env' | 'headers' | 'url'>): [string, string][] {
  return Object.entries({ env, headers, args, url: url?.split(/[/?&=]/) ?? [] }).flatMap(([field, values]) =>
    Object.entries(values).map(([key, value]): [string, string] => [`${field}.${key}`, value]),
  );
}

/** Every secret that a server's entry holds by value. */
export function secretsOf({
  args,
  env,
  headers,
  url,
  options,
}: Pick<ServerSpec, 'args' | 'env' | 'headers' | 'url' | 'options'>): NamedSecret[] {
  const named = [...Object.entries(env), ...Object.entries(headers), ...Object.entries(options?.remote ?? {})];
  return [
    ...named.flatMap(([name, value]) => [...namedSecret(name, value), ...secretsInJson(value)]),
    ...markableValues({ args, env, headers, url })
      .filter(([place, value]) => options?.secretPlaces?.includes(place) && !value.includes('${secret:'))
      .flatMap(([place, text]) =>
        namedSecret('secret', text).map(({ value }) => ({ name: place.replace(/^(?:env|headers)\./, ''), value })),
      ),
    ...secretsInArguments(args),
    ...args.flatMap(secretsInJson),
    ...[...args, ...named.flatMap(([name, value]) => (isSecretName(name) ? [] : value))].flatMap(
      secretsInConnectionString,
    ),
    ...[url ?? '', ...args, ...named.map(([, value]) => value)].flatMap(secretsInUrls),
  ];
}

/** Some servers take their headers or settings as one JSON value. */
function secretsInJson(text: string): NamedSecret[] {
  return [...text.matchAll(/"([\w-]+)"\s*:\s*"([^"\\]+)"/g)].flatMap(([, name = '', value = '']) =>
    namedSecret(name, value),
  );
}

/** The names of the `${secret:NAME}` references in a spec. */
export function secretNamesIn(spec: ServerSpec): string[] {
  return [...new Set([...JSON.stringify(spec).matchAll(SECRET_REFERENCE)].map(([, name = '']) => name))];
}
