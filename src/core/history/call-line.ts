import { type Call, REQUEST_KINDS } from '#shared/collections/model.ts';
import { joinCommandLine, type Shell } from '#shared/config/command-line.ts';
import { compactJson } from '#shared/json-text.ts';
import { secretNamesIn, secretsOf } from '#shared/secrets.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';

/** A server is spelled out where that gives away no secret and loses nothing. Otherwise it is named. */
function targetFlags({ spec, file, overridden }: Omit<WorkspaceServer, 'id'>): string[] {
  const hasVariables = JSON.stringify(spec).includes('{{');
  if (file && !overridden && !hasVariables) return ['--config', file, '--name', spec.name];
  const hasSecrets = secretsOf(spec).length + secretNamesIn(spec).length > 0;
  if (file || hasVariables || hasSecrets || spec.envFile || Object.values(spec.options ?? {}).some(Boolean))
    return ['--saved', spec.name];
  if (spec.url)
    return [
      '--url',
      spec.url,
      ...Object.entries(spec.headers).flatMap(([name, value]) => ['--header', `${name}: ${value}`]),
    ];
  return [
    '--server',
    joinCommandLine([spec.command ?? '', ...spec.args], 'posix'),
    ...Object.entries(spec.env).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
    ...(spec.cwd ? ['--cwd', spec.cwd] : []),
  ];
}

/** The `sonde call`, `sonde read` or `sonde prompt` line that makes this call. */
export function callLine(
  { kind, target, argumentsText = '{}' }: Call,
  server: Omit<WorkspaceServer, 'id'>,
  shell: Shell,
): string {
  const args = compactJson(argumentsText);
  const flags = [...targetFlags(server), ...(args === '{}' ? [] : ['--args', args])];
  // A server chooses its tools' names, and one may look like a flag.
  const words = target.startsWith('-') ? [...flags, '--', target] : [target, ...flags];
  return joinCommandLine(['sonde', REQUEST_KINDS[kind].verb, ...words], shell);
}
