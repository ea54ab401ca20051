import { CLIENT_IDS } from '#shared/config/client-names.ts';
import { InputError } from '#shared/problem.ts';
import { serverSpec, type ServerSpec } from '#shared/server.ts';
import type { PlainTable } from '../syntax/value.ts';
import type { Dialect } from '../variables.ts';
import { APPS, GENERIC } from './apps.ts';
import { EDITORS } from './editors.ts';
import type { ClientFormat, Field } from './format.ts';
import { TERMINALS } from './terminals.ts';

export const CLIENT_FORMATS: ClientFormat[] = [...APPS, ...EDITORS, ...TERMINALS, GENERIC].toSorted(
  (a, b) => CLIENT_IDS.indexOf(a.id) - CLIENT_IDS.indexOf(b.id),
);

export function formatOf({ origin }: ServerSpec): ClientFormat {
  return CLIENT_FORMATS.find(({ id }) => id === origin?.client) ?? GENERIC;
}

const ALIASES = new Map([
  ['gemini', 'gemini-cli'],
  ['copilot', 'copilot-cli'],
  ['codex-cli', 'codex'],
  ['devin-desktop', 'devin'],
  ['junie', 'jetbrains'],
]);

/** Takes an id as a user may type it: `VS Code`, `lmstudio`. */
export function clientFormat(typed: string): ClientFormat {
  const letters = (id: string): string => id.toLowerCase().replace(/[^a-z]/g, '');
  const format = CLIENT_FORMATS.find(({ id }) => letters(id) === letters(ALIASES.get(typed) ?? typed));
  if (format) return format;
  const fix = `Use one of: ${CLIENT_IDS.join(', ')}.`;
  throw new InputError({ code: 'unknown-client', message: `There is no client called "${typed}".`, fix });
}

export function dialectAt(
  format: ClientFormat,
  field: Field,
  key: string,
  text: string,
  platform = process.platform,
): Dialect {
  return format.variablesIn?.(field, key, text, platform) ?? format.variables;
}

export function entryFor(format: ClientFormat, spec: ServerSpec): PlainTable {
  return Object.fromEntries(
    Object.entries(format.entry(spec)).filter(([, value]) => value !== undefined && value !== null),
  );
}

/** Whether a field changes what the client's entry says, which is whether the client has a key for it. */
export function canExpress(format: ClientFormat, field: 'cwd' | 'envFile' | 'disabled'): boolean {
  const plain = serverSpec({ name: '' });
  const changed = { ...plain, [field]: field === 'disabled' || 'x' };
  return JSON.stringify(entryFor(format, plain)) !== JSON.stringify(entryFor(format, changed));
}

/** Every key that Sonde may write for this client. */
export function keysWrittenFor(format: ClientFormat): string[] {
  const values = { A: '${env:A}', B: 'b', Authorization: 'Bearer ${env:C}' };
  const local = serverSpec({ name: '', command: 'x', env: values, cwd: 'x', envFile: 'x', disabled: true });
  const remote = serverSpec({ name: '', url: 'x', headers: values });
  return Object.keys({ ...entryFor(format, local), ...(!format.lacks?.includes('http') && entryFor(format, remote)) });
}
