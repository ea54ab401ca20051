import { basename } from 'node:path';
import { clientName } from '#shared/config/client-names.ts';
import { joinCommandLine, type Shell } from '#shared/config/command-line.ts';
import type { ExportedConfig, ExportForm, ExportOptions } from '#shared/config/export.ts';
import { InputError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { adaptServers, type AdaptedServer } from './adapt.ts';
import { unlessEmpty, type ClientFormat } from './clients/format.ts';
import { clientFormat } from './clients/index.ts';
import { userFilesOf } from './locations.ts';
import { EDITORS } from './syntax/index.ts';
import type { PlainTable } from './syntax/value.ts';

export function formsOf(format: ClientFormat): ExportForm[] {
  return ['file', ...(format.addCommand ? ['command' as const] : []), ...(format.installLink ? ['link' as const] : [])];
}

export function usersShell(platform = process.platform, env = process.env): Shell {
  if (platform !== 'win32') return env.SHELL?.endsWith('pwsh') ? 'powershell' : 'posix';
  // Git Bash sets SHELL, and cmd.exe sets PROMPT.
  return env.SHELL ? 'posix' : env.PROMPT ? 'cmd' : 'powershell';
}

export function fileContents(format: ClientFormat, servers: AdaptedServer[]): PlainTable {
  const inputs = unlessEmpty([
    ...new Map(servers.flatMap((server) => server.inputs).map((input) => [input.id, input])).values(),
  ]);
  const entries = format.isList
    ? servers.map(({ entry }) => entry)
    : Object.fromEntries(servers.map(({ spec, entry }) => [spec.name, entry]));
  return { ...format.preamble, ...(inputs && { inputs }), [format.root]: entries };
}

function oneLine(format: ClientFormat, form: 'command' | 'link', server: AdaptedServer, shell: Shell): string {
  const { spec, entry, inputs } = server;
  const made = format[form === 'link' ? 'installLink' : 'addCommand']?.(
    spec,
    inputs.length > 0 ? { ...entry, inputs } : entry,
  );
  if (typeof made === 'string') return made;
  const breaksLine = shell === 'cmd' && Array.isArray(made) && made.some((word) => /[\r\n]/.test(word));
  if (Array.isArray(made) && !breaksLine) return joinCommandLine(made, shell);
  const [client, thing] = [clientName(format.id), form === 'link' ? 'install link' : 'add command'];
  const lost = Array.isArray(made) ? 'a line break through cmd.exe' : made?.cannotCarry;
  throw new InputError({
    code: 'form-unsupported',
    message: lost
      ? `${client}'s ${thing} cannot carry ${lost}, which "${spec.name}" has.`
      : `${client} has no ${thing}.`,
    fix: 'Use the file text, or let Sonde install it.',
  });
}

/**
 * A config for one client that works as pasted. Give it servers as their configs state them, not resolved ones,
 * so that a reference stays a reference.
 */
export async function exportConfig(
  servers: ServerSpec[],
  client: string,
  options: ExportOptions = {},
): Promise<ExportedConfig> {
  const { form = 'file', shell = usersShell() } = options;
  const format = clientFormat(client);
  const { servers: adapted, notes, secrets } = adaptServers(servers, format, options);
  const common = { client: format.id, notes, secrets };
  if (form === 'file') {
    const text = (await EDITORS[format.syntax]()).stringify(fileContents(format, adapted));
    const fileName = format.id === 'claude-code' ? '.mcp.json' : basename(userFilesOf(format)[0] ?? 'mcp.json');
    return { ...common, text, fileName };
  }
  const text = adapted.map((server) => `${oneLine(format, form, server, shell)}\n`).join('');
  if (form === 'command' && adapted.some(({ entry }) => entry.enabled === false))
    notes.push('The command adds a disabled server as enabled.');
  return { ...common, text, fileName: `${format.id}-${form}.txt` };
}
