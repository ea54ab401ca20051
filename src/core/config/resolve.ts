import { basename, dirname, resolve, sep } from 'node:path';
import { parse as parseEnv } from 'dotenv';
import { InputError } from '#shared/problem.ts';
import { isSecretName } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { Field } from './clients/format.ts';
import { dialectAt, formatOf } from './clients/index.ts';
import { identifyFile, placesOf } from './locations.ts';
import { readTextFile } from './text-file.ts';
import { replaceVariables, type Variable, type Dialect } from './variables.ts';

export interface MissingValue {
  name: string;
  description?: string;
  secret: boolean;
}

export interface ResolveContext {
  env?: Record<string, string | undefined>;
  /** The user's answers, by `MissingValue.name`. */
  values?: Record<string, string>;
  /** Spellings besides those of the entry's client. */
  alsoExpanded?: Dialect;
}

/** The folder that an entry's relative paths start from: its project, or else its file's folder. */
export function baseFolder({ origin }: ServerSpec): string {
  return origin?.projectDir ?? (origin?.file ? dirname(origin.file) : process.cwd());
}

export function expandHome(text: string): string {
  return text.replace(/^~(?=$|[\\/])/, () => placesOf().home);
}

/** Undefined for the workspace of pasted text or of a client's user file, which could be any project. */
export function builtinValue(name: string, spec: ServerSpec, workspace?: string): string | undefined {
  if (name === 'userHome') return placesOf().home;
  if (!name.startsWith('workspace')) return sep;
  const { origin } = spec;
  const isOpen = origin && !origin.projectDir && (!origin.file || identifyFile(origin.file).client);
  const folder = isOpen ? workspace : baseFolder(spec);
  return folder && name === 'workspaceFolderBasename' ? basename(folder) : folder;
}

function readNamedFile(folder: string, path: string): string {
  return readTextFile(resolve(folder, expandHome(path)), { allowPipe: false });
}

/** Node 20's own `parseEnv` joins an indented comment or a line of spaces to the next name. */
export function readEnvFile(spec: ServerSpec): Record<string, string> {
  // The default parser takes quadratic time over blank lines.
  return parseEnv(readNamedFile(baseFolder(spec), spec.envFile ?? ''), { fast: true });
}

/** Changes every value of a spec. `key` is the name of the variable or header. */
export function mapValues<Spec extends ServerSpec>(
  spec: Spec,
  change: (text: string, field: Field, key: string) => string,
): Spec {
  const one = (field: Field, text: string | null): string | null => (text === null ? null : change(text, field, ''));
  const all = (field: 'env' | 'headers', values = spec[field]): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, text]) => [key, change(text, field, key)]));
  return {
    ...spec,
    command: one('command', spec.command),
    args: spec.args.map((arg) => change(arg, 'args', '')),
    env: all('env'),
    cwd: one('cwd', spec.cwd),
    url: one('url', spec.url),
    headers: all('headers'),
    ...(spec.envFile && { envFile: change(spec.envFile, 'envFile', '') }),
    // The proxy and sign-in settings take variables and hold secrets just as headers do.
    ...(spec.options?.remote && { options: { ...spec.options, remote: all('headers', spec.options.remote) } }),
  };
}

/** `${AUTH}` in an argument, with AUTH in the entry's own `env`, is for the server to expand, as mcp-remote does. */
export function isServersOwn(spec: ServerSpec, field: Field, { name }: Variable, written: string): boolean {
  return field === 'args' && written === `\${${name}}` && Object.hasOwn(spec.env, name);
}

export function refuseUnreadable({ origin }: ServerSpec): void {
  if (origin?.fault) throw new InputError(origin.fault);
}

/** Rewrites each variable that the entry's client would expand, after writing out a `~` that it would. */
export function mapVariables<Spec extends ServerSpec>(
  spec: Spec,
  replace: (variable: Variable & { written: string }, field: Field, key: string) => string | undefined,
  alsoExpanded: Dialect = [],
): Spec {
  const client = formatOf(spec);
  return mapValues(spec, (text, field, key) => {
    const takesTilde = field === 'cwd' || (client.expandsTilde && (field === 'command' || field === 'args'));
    const dialect = [...dialectAt(client, field, key, text), ...alsoExpanded];
    return replaceVariables(takesTilde ? expandHome(text) : text, dialect, (variable, written) =>
      replace({ ...variable, written }, field, key),
    );
  });
}

/** Expands variables as the entry's client would. One that has no value stays as written, and is listed in `missing`. */
export function resolveServer<Spec extends ServerSpec>(
  spec: Spec,
  { env = process.env, values = {}, alsoExpanded }: ResolveContext = {},
): { spec: Spec; missing: MissingValue[] } {
  refuseUnreadable(spec);
  const folder = baseFolder(spec);
  const missing = new Map<string, MissingValue>();
  const valueOf = ({ kind, name, fallback }: Variable, key: string): string | undefined => {
    if (kind === 'builtin') {
      const value = builtinValue(name, spec, values.workspaceFolder);
      const description = 'The project folder that the client would have open';
      if (!value) missing.set('workspaceFolder', { name: 'workspaceFolder', description, secret: false });
      return value;
    }
    if (kind === 'file') return readNamedFile(folder, name).trim();
    if (Object.hasOwn(values, name)) return values[name];
    const input = spec.origin?.inputs?.find(({ id }) => id === name);
    // Goose fills a remote entry's headers from that entry's own variables.
    const scope = spec.url && Object.hasOwn(spec.env, name) ? spec.env : env;
    const set = Object.hasOwn(scope, name) ? scope[name] : undefined;
    const value = kind === 'input' ? (set ?? input?.default) : fallback === undefined ? set : set || fallback;
    if (value === undefined) {
      const secret = input?.secret || missing.get(name)?.secret || isSecretName(name) || isSecretName(key);
      missing.set(name, { name, secret, ...(input?.description && { description: input.description }) });
    }
    return value;
  };
  const expanded = mapVariables(
    spec,
    (variable, field, key) =>
      isServersOwn(spec, field, variable, variable.written) && !env[variable.name] ? undefined : valueOf(variable, key),
    alsoExpanded,
  );
  if (expanded.transport === 'stdio') {
    expanded.cwd = resolve(folder, expanded.cwd ?? '');
    if (expanded.envFile && missing.size === 0) {
      expanded.env = { ...readEnvFile(expanded), ...expanded.env };
    }
  }
  return { spec: expanded, missing: [...missing.values()] };
}
