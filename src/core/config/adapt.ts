import { withReference } from '#core/secrets/references.ts';
import { clientName } from '#shared/config/client-names.ts';
import type { ExportOptions, ExportRemarks } from '#shared/config/export.ts';
import { problemOf } from '#shared/problem.ts';
import { secretReference, secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { withoutTap } from '#shared/tap-entry.ts';
import { freeName } from '#shared/text.ts';
import { withAbsolutePaths } from './absolute-paths.ts';
import { withoutCharacters, type ClientFormat } from './clients/format.ts';
import { canExpress, entryFor } from './clients/index.ts';
import { baseFolder, expandHome, mapValues, readEnvFile, resolveServer, refuseUnreadable } from './resolve.ts';
import type { PlainTable } from './syntax/value.ts';
import { translateVariables } from './translate-variables.ts';
import { variableName } from './variables.ts';

/** A server as one client's file should state it. */
export interface AdaptedServer {
  spec: ServerSpec;
  entry: PlainTable;
  /** VS Code's declarations of the inputs that the entry uses. */
  inputs: PlainTable[];
}

/** Header values go through `env`, because several clients on Windows split an argument at its spaces. */
function bridged(spec: ServerSpec): ServerSpec {
  const url = spec.url ?? '';
  const headers = Object.entries(spec.headers).map(([name, value]) => ({
    name,
    value,
    variable: `HEADER_${variableName(name)}`,
  }));
  const args = [
    '-y',
    'mcp-remote',
    url,
    ...(/^http:\/\/(?!(?:localhost|127\.0\.0\.1)(?:[:/]|$))/i.test(url) ? ['--allow-http'] : []),
    ...(spec.transport === 'sse' ? ['--transport', 'sse-only'] : []),
    ...headers.flatMap(({ name, variable }) => ['--header', `${name}:\${${variable}}`]),
  ];
  const env = Object.fromEntries(headers.map(({ variable, value }) => [variable, value]));
  return { ...spec, transport: 'stdio', command: 'npx', args, env, cwd: null, url: null, headers: {} };
}

function withPlaceholders(spec: ServerSpec): ServerSpec {
  const secrets = secretsOf(spec).toSorted((a, b) => b.value.length - a.value.length);
  if (secrets.length === 0) return spec;
  const names = new Map<string, string>();
  for (const { name, value } of secrets) {
    const label = variableName(
      Object.hasOwn(spec.env, name) ? name : `${spec.name}_${name.replace(/^authorization$/i, 'token')}`,
    );
    if (!names.has(value)) names.set(value, [...names.values()].includes(label) ? `${label}_${names.size}` : label);
  }
  return [...names].reduce((hidden, [value, name]) => withReference(hidden, name, value), spec);
}

/** The file's secrets stay references. With `placeholders` all its values do, since a name may not give a secret away. */
function withoutEnvFile(spec: ServerSpec, client: string, placeholders: boolean, notes: Set<string>): ServerSpec {
  const { envFile, ...rest } = spec;
  try {
    const env = readEnvFile(resolveServer({ ...spec, transport: 'http' }).spec);
    notes.add(
      `${client} reads no envFile, so the settings in ${envFile} are copied into the entry, without its secrets.`,
    );
    const copied = placeholders
      ? Object.fromEntries(Object.keys(env).map((name) => [name, secretReference(name)]))
      : withPlaceholders({ ...rest, args: [], env }).env;
    return { ...rest, env: { ...copied, ...spec.env } };
  } catch (error) {
    notes.add(`${client} reads no envFile, and its settings are left out: ${problemOf(error).message}`);
    return rest;
  }
}

function adapt(
  server: ServerSpec,
  target: ClientFormat,
  { placeholders, withoutHostEnv }: ExportOptions,
  notes: Set<string>,
): Omit<AdaptedServer, 'entry'> {
  const client = clientName(target.id);
  let spec: ServerSpec = { ...server, options: undefined };
  if (server.options?.remote)
    notes.add(`Its proxy, certificate and sign-in settings are Sonde's own, and are left out.`);
  if (placeholders) spec = withPlaceholders(spec);
  if (target.lacks?.includes(spec.transport)) {
    const what = target.lacks.includes('http') ? 'URL' : 'SSE server';
    notes.add(`${client} takes no ${what} in its config, so the mcp-remote bridge reaches it. That needs Node.js.`);
    spec = bridged(spec);
  }
  if (spec.envFile && !canExpress(target, 'envFile')) spec = withoutEnvFile(spec, client, placeholders === true, notes);
  spec = mapValues(spec, (text, field) =>
    ['command', 'args', 'cwd', 'envFile'].includes(field) ? expandHome(text) : text,
  );
  const translated = translateVariables(spec, target, notes, withoutHostEnv ? {} : process.env);
  spec = translated.spec;
  const takesCwd = canExpress(target, 'cwd');
  if (spec.transport === 'stdio') spec = withAbsolutePaths(spec, baseFolder(server), takesCwd);
  if (spec.cwd && !takesCwd) {
    notes.add(
      `${client} has no key for a working folder. Paths are made absolute, but the server will not start in ${spec.cwd}.`,
    );
    spec = { ...spec, cwd: null };
  }
  if (spec.disabled && !canExpress(target, 'disabled'))
    notes.add(`It is disabled, which ${client} cannot say in an entry.`);
  const inputs = translated.inputs.map(({ id, secret, description = id, default: preset }) => {
    return {
      type: 'promptString',
      id,
      description,
      ...(secret && { password: true }),
      ...(preset && !secret && { default: preset }),
    };
  });
  return { spec, inputs };
}

export function adaptServers(
  servers: ServerSpec[],
  target: ClientFormat,
  options: ExportOptions = {},
): ExportRemarks & { servers: AdaptedServer[] } {
  const taken = new Set<string>();
  const remarks: string[] = [];
  const adapted = servers.map((server) => {
    refuseUnreadable(server);
    const notes = new Set<string>();
    // Watching is of one client on this machine. A tap in a typed command line is meant.
    const unwatched = server.origin?.file ? withoutTap(server) : undefined;
    if (unwatched) notes.add("Sonde's tap is left out.");
    const { spec, inputs } = adapt(unwatched ?? server, target, options, notes);
    const allowed =
      target.badNameCharacters && spec.name.search(target.badNameCharacters) >= 0
        ? withoutCharacters(spec.name, target.badNameCharacters)
        : spec.name;
    const name = freeName(allowed, (each) => taken.has(each));
    taken.add(name);
    if (name !== spec.name)
      notes.add(
        `It is named "${name}", because ${name === allowed ? `${clientName(target.id)} refuses that name` : 'another server has that name'}.`,
      );
    remarks.push(...[...notes].map((note) => (servers.length > 1 ? `${server.name}: ${note}` : note)));
    return { spec: { ...spec, name }, entry: entryFor(target, { ...spec, name }), inputs };
  });
  const secrets = adapted.flatMap(({ spec }) => secretsOf(spec).map(({ name }) => name));
  return { servers: adapted, notes: remarks, secrets: [...new Set(secrets)] };
}
