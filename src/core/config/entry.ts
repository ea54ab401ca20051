import { existsSync, statSync } from 'node:fs';
import { splitCommandLine } from '#shared/config/command-line.ts';
import { InputError, type Problem } from '#shared/problem.ts';
import { serverSpec, type ServerSpec, type TransportKind } from '#shared/server.ts';
import { Literal, textOf, valueAt, type Table, type Value } from './syntax/value.ts';
import { isNetworkPath } from './text-file.ts';

/** Every client's spelling of each field. Any of them is read from any file; a check says which the client ignores. */
export const FIELD_KEYS = {
  command: ['command', 'cmd'],
  args: ['args'],
  env: ['env', 'envs', 'environment'],
  cwd: ['cwd', 'working_directory'],
  url: ['httpUrl', 'url', 'serverUrl', 'uri'],
  headers: ['headers', 'http_headers'],
  envFile: ['envFile'],
};

const TRANSPORTS = new Map<string, TransportKind>([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'http'],
  ['streamablehttp', 'http'],
  ['streamable', 'http'],
  ['remote', 'http'],
  ['sse', 'sse'],
]);

export function looksLikeEntry(value: Value | undefined): boolean {
  if (!(value instanceof Map)) return false;
  const holder = value.get('transport') instanceof Map ? (value.get('transport') as Table) : value;
  return [...FIELD_KEYS.command, ...FIELD_KEYS.url].some((key) => holder.has(key) && !looksLikeEntry(holder.get(key)));
}

export function isDisabled(entry: Value): boolean {
  const flag = (key: string): string | undefined => textOf(valueAt(entry, key))?.toLowerCase();
  return flag('disabled') === 'true' || flag('enabled') === 'false';
}

const broken = (reason: string, fix: string): InputError =>
  new InputError({ code: 'broken-entry', message: reason, fix });

/** What `"C:\tools\node.exe"` reads as: each of its backslashes happens to start a valid escape. */
export const MANGLED_PATH = /^(?:-[\w-]+=)?[A-Za-z]:(?:\\.*)?[\b\f\n\r\t]/;

/** A path with spaces starts like a path and has no word that could be an option or a second path. */
function isCommandLine(command: string): boolean {
  if (MANGLED_PATH.test(command)) return false;
  if (/^["']/.test(command)) return true;
  const [first = '', ...rest] = command.replace(/\$?\{[^}]*\}/g, '/').split(/\s+/);
  const isFile = (path: string): boolean => !isNetworkPath(path) && existsSync(path) && statSync(path).isFile();
  if (rest.length === 0 || isFile(command)) return false;
  if (isFile(first) || /\.(?:exe|cmd|bat) /i.test(command)) return true;
  const isProgram =
    !/[\\/]/.test(first) || /\.(?:exe|cmd|bat)$|[\\/](?:node|npx|uvx?|python[\d.]*|docker)$/i.test(first);
  return isProgram || rest.some((word) => /^(?:--?[a-z]|["'/@]|\.\.?[\\/]|[a-z]:[\\/])/i.test(word));
}

/** Throws an InputError whose message completes "Server X ...". */
export function readEntry(name: string, value: Value, bareUrl: TransportKind): { spec: ServerSpec; notes: Problem[] } {
  if (!(value instanceof Map)) throw broken('is not an object.', 'Give it a "command" or a "url".');
  const notes: Problem[] = [];
  // Cline's command nests the fields under "transport", and older Zed files nest them under "command".
  const nested = [value.get('transport'), value.get('command')].find((part) => part instanceof Map);
  const entry: Table = new Map([...value, ...(nested ?? [])]);
  if (nested?.has('path')) entry.set('command', nested.get('path') ?? '');
  const isSet = (field: Value | undefined): boolean =>
    field !== undefined && !(field instanceof Literal && field.value === null);
  const field = (id: keyof typeof FIELD_KEYS): Value | undefined =>
    FIELD_KEYS[id].map((key) => entry.get(key)).find(isSet);
  const text = (item: Value | undefined, label: string): string => {
    const written = item instanceof Literal ? item.text : item;
    if (typeof written !== 'string') throw broken(`has a list or an object in ${label}.`, 'Write it as a string.');
    if (item instanceof Literal && !notes.some(({ code }) => code === 'not-a-string')) {
      const message = `A value in ${label} is not a string, and many clients refuse that.`;
      notes.push({ code: 'not-a-string', message, fix: 'Put it in quotes.' });
    }
    return written;
  };
  const optional = (id: keyof typeof FIELD_KEYS): string | null =>
    (field(id) === undefined ? '' : text(field(id), `"${id}"`)) || null;
  const record = (table: Value | undefined, label: string): Record<string, string> => {
    if (!isSet(table) || (Array.isArray(table) && table.length === 0)) return {};
    if (!(table instanceof Map)) throw broken(`has ${label} that is not an object.`, 'Write it as {"NAME": "value"}.');
    return Object.fromEntries([...table].flatMap(([key, item]) => (isSet(item) ? [[key, text(item, label)]] : [])));
  };

  const stated = textOf(entry.get('type')) ?? textOf(entry.get('transport')) ?? textOf(entry.get('transportType'));
  const type = TRANSPORTS.get(stated?.toLowerCase().replace(/[-_ ]/g, '') ?? '');
  if (stated && !type) {
    throw broken(`has the type "${stated}", which Sonde cannot connect to.`, 'Use stdio, http or sse.');
  }
  const disabled = isDisabled(entry);
  const url = optional('url')?.trim();
  const launch = field('command') ?? '';
  if (url && (launch === '' || (type && type !== 'stdio'))) {
    const byName = Object.entries(record(entry.get('env_http_headers'), '"env_http_headers"'));
    const bearer = textOf(entry.get('bearer_token_env_var'));
    const headers = {
      ...record(field('headers') ?? valueAt(entry, 'requestOptions', 'headers'), '"headers"'),
      ...Object.fromEntries(byName.map(([header, variable]) => [header, `\${env:${variable}}`])),
      ...(bearer && { Authorization: `Bearer \${env:${bearer}}` }),
    };
    const transport = type && type !== 'stdio' ? type : entry.has('httpUrl') ? 'http' : bareUrl;
    return {
      spec: serverSpec({ name, transport, url, headers, disabled, env: record(entry.get('envs'), '"envs"') }),
      notes,
    };
  }

  let words = [launch].flat().map((word) => text(word, '"command"'));
  if (typeof launch === 'string' && isCommandLine(launch.trim())) {
    words = splitCommandLine(launch);
    notes.push({
      code: 'command-line-in-command',
      message: '"command" holds a whole command line. Sonde splits it, but most clients take it for one file name.',
      fix: `Keep only ${words[0]} in "command", without quotes of its own, and move the rest to "args".`,
    });
  }
  const [command, ...leading] = words;
  if (!command?.trim()) {
    if (textOf(entry.get('source')) === 'extension' || entry.has('settings')) {
      throw broken('is started by an extension, so the file has no command for it.', 'Add it by its command line.');
    }
    throw broken('has neither a command nor a URL.', 'Add a "command" or a "url" to it.');
  }
  const listed = field('args') ?? [];
  if (!Array.isArray(listed)) throw broken('has "args" that is not a list.', 'Write it as ["first", "second"].');
  // Codex takes a name, or a table with a name and a source.
  const passed = [entry.get('env_vars'), entry.get('env_keys')]
    .flatMap((list) => (Array.isArray(list) ? list : []))
    .flatMap((item) => textOf(valueAt(item, 'name') ?? item) ?? []);
  const env = { ...Object.fromEntries(passed.map((key) => [key, `\${env:${key}}`])), ...record(field('env'), '"env"') };
  const args = [...leading, ...listed.map((arg) => text(arg, '"args"'))];
  const envFile = optional('envFile');
  const fields = { name, command: command.trim(), args, env, cwd: optional('cwd'), disabled };
  return { spec: serverSpec({ ...fields, ...(envFile && { envFile }) }), notes };
}
