import { joinCommandLine } from '#shared/config/command-line.ts';
import type { LaunchInput, LaunchValues } from '#shared/discovery/registry.ts';
import { InputError, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { codePointEscape } from '#shared/text.ts';
import { packageForAgents, planPackage, plansOf } from './plan.ts';
import type { Package, RegistryRecord } from './record.ts';

/** `com.example/tides-mcp` gives `tides`, and `com.example/mcp` gives `example`. */
function shortName(registryName: string): string {
  const [namespace = '', name = ''] = registryName.split('/');
  return (
    name.replace(/^(?:mcp[-_]?)?(?:server(?:[-_]|$))?|[-_]mcp(?:[-_]server)?$/g, '') ||
    (namespace.split('.').at(-1) ?? 'server')
  );
}

/** The values that an agent gives. All others keep their defaults. */
export function requiredArgs(item: Package): LaunchInput[] {
  return planPackage(item).inputs.filter(({ required }) => required);
}

/** The command that an agent may ask for. */
export function launchForAgent(record: RegistryRecord, values: LaunchValues): ServerSpec {
  const item = packageForAgents(record);
  if (item) return planPackage(item).build(shortName(record.name), values, requiredArgs(item));
  throw new InputError({
    code: 'refused',
    message: `An agent cannot start ${record.name}: it is remote, needs variables or secrets, or has no pinned stdio package.`,
    fix: "Choose a server that registry_sync lists. A person can connect this one from Sonde's Registry page.",
  });
}

/** What a person chose: `option` counts from 0, in the order of `RegistryServer.options`. */
export function launchForPerson(record: RegistryRecord, option: number, values: LaunchValues): ServerSpec {
  const plans = plansOf(record);
  const plan = plans[option];
  if (plan) return plan.build(shortName(record.name), values);
  const fix = plans.length > 0 ? `Choose one from 1 to ${plans.length}.` : "Follow the server's own instructions.";
  throw new InputError({ code: 'cannot-launch', message: `${record.name} lists no such way to run it.`, fix });
}

/** All that an approval covers, as one line. */
export function launchLine(spec: ServerSpec, platform: NodeJS.Platform = process.platform): string {
  const shell = platform === 'win32' ? 'powershell' : 'posix';
  const headers = Object.entries(spec.headers).map(([name, value]) => `\n${name}: ${value}`);
  const variables = Object.entries(spec.env).map(([name, value]) => `${name}=${joinCommandLine([value], 'posix')} `);
  const line = spec.url
    ? spec.url + headers.join('')
    : variables.join('') + joinCommandLine([spec.command ?? '', ...spec.args], shell);
  // The record is a stranger's text, and must not be able to hide a part of the command.
  return line.replace(spec.url ? /[^\P{C}\n]/gu : /\p{C}/gu, codePointEscape);
}

/** The first start downloads the package. */
export const START_TIMEOUT_MS = 120_000;

export function withLaunchHint(problem: Problem): Problem {
  if (problem.code !== 'exited-early') return problem;
  return {
    ...problem,
    fix: `Launch arguments may be missing: the Registry's record does not always list them all. ${problem.fix}`,
  };
}
