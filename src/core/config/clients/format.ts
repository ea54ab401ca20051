import type { ClientId } from '#shared/config/client-names.ts';
import type { Problem } from '#shared/problem.ts';
import type { ServerSpec, TransportKind } from '#shared/server.ts';
import type { PlainTable, SyntaxId, Table } from '../syntax/value.ts';
import type { Dialect } from '../variables.ts';

/** The folders of one user on one OS. Paths are built with `/` and normalised afterwards. */
export interface Places {
  platform: NodeJS.Platform;
  env: Record<string, string | undefined>;
  home: string;
  /** Where desktop apps keep settings: Application Support, `%APPDATA%` or `~/.config`. */
  app: string;
  /** `~/.config` on every OS, unless `XDG_CONFIG_HOME` moves it. */
  xdg: string;
}

export type Field = 'command' | 'args' | 'env' | 'cwd' | 'url' | 'headers' | 'envFile';

/** All that Sonde knows of one client's config. */
export interface ClientFormat {
  id: ClientId;
  syntax: SyntaxId;
  /** The key that holds the servers. */
  root: string;
  /** The servers are a list of named entries, not a map. */
  isList?: boolean;
  /** What a new file needs beside its servers. */
  preamble?: PlainTable;
  /** Sonde installs into the first of these that exists, or else the first. `*` stands for any name. */
  userFiles(places: Places): string[];
  projectFiles: string[];
  /** Recognises a user file away from its usual place. */
  fileName?: RegExp;

  variables: Dialect;
  /** For a client whose variables work in some places only. */
  variablesIn?(field: Field, key: string, text: string, platform: NodeJS.Platform): Dialect;
  /** Passes a variable to the server only under the variable's own name. */
  passesByName?: boolean;
  /** Asks its user for `${input:id}`. */
  hasInputs?: boolean;
  expandsTilde?: boolean;

  /** Transports that need a bridge. */
  lacks?: TransportKind[];
  /** What a URL with no type means, when not `http`. */
  bareUrl?: TransportKind;
  /** Matches the characters that it refuses in a server's name. */
  badNameCharacters?: RegExp;
  /** Leaves out what the client has no key for. Undefined members are dropped. */
  entry(spec: ServerSpec): PlainTable;
  /** Other clients' keys that it understands, though Sonde does not write them. */
  alsoReads?: string[];
  /** A fault that only this client has with an entry. */
  objection?(entry: Table, spec: ServerSpec): Problem | undefined;

  /** The words of its own add command, or what that command cannot carry. */
  addCommand?(spec: ServerSpec, entry: PlainTable): string[] | { cannotCarry: string };
  installLink?(spec: ServerSpec, entry: PlainTable): string | { cannotCarry: string };
}

export function unlessEmpty<Items extends object>(items: Items): Items | undefined {
  return Object.keys(items).length > 0 ? items : undefined;
}

/** The shape that most clients share. `local` and `remote` add or replace keys; a `type` comes first. */
export function usualEntry(spec: ServerSpec, local: PlainTable = {}, remote: PlainTable = {}): PlainTable {
  return spec.transport === 'stdio'
    ? { type: undefined, command: spec.command ?? '', args: spec.args, env: unlessEmpty(spec.env), ...local }
    : { type: undefined, url: spec.url ?? '', headers: unlessEmpty(spec.headers), ...remote };
}

export function flags(flag: string, values: Record<string, string>, separator: string): string[] {
  return Object.entries(values).flatMap(([name, value]) => [flag, name + separator + value]);
}

/** `mcp add` as Claude Code and Copilot CLI take it. The name goes first, or `--env` would swallow it. */
export function addWords(spec: ServerSpec, name = spec.name): string[] {
  return spec.transport === 'stdio'
    ? [name, ...flags('--env', spec.env, '='), '--', spec.command ?? '', ...spec.args]
    : ['--transport', spec.transport, name, spec.url ?? '', ...flags('--header', spec.headers, ': ')];
}

export function withoutCharacters(name: string, bad: RegExp): string {
  return (
    name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .replace(bad, '-')
      .replace(/^-+|-+$/g, '') || 'server'
  );
}

export function query(values: Record<string, string | string[]>): string {
  return Object.entries(values)
    .flatMap(([name, value]) => [value].flat().map((item) => `${name}=${encodeURIComponent(item)}`))
    .join('&');
}

export const base64Of = (entry: PlainTable): string => Buffer.from(JSON.stringify(entry)).toString('base64');
