import type { Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { baseName } from '#shared/text.ts';
import {
  CODE_VARIABLES,
  LOOKUP_VARIABLES,
  OTHER_INTERPRETERS,
  PYTHON_CODE_RUNNERS,
  type Runtime,
  RUNTIMES,
  SHELLS,
} from './runtimes.ts';

export interface Permissions {
  /** From `--allow-command`. A bare name allows that name on the PATH, and a path that one file. */
  allowedCommands: string[];
  /** The entries that the user saved in Sonde. */
  saved: ServerSpec[];
  isOnPath: (command: string) => boolean;
}

export type Verdict = { refusal: Problem; warning?: undefined } | { refusal?: undefined; warning?: string };

/** With `unlisted`, the user's leave for that program lifts it. Without, nothing does. */
interface Objection {
  reason: string;
  unlisted?: string;
}

/** `C:\Tools\Python.EXE` gives `python`, on every system, since a config may come from another. */
function programName(command: string): string {
  return baseName(command)
    .toLowerCase()
    .replace(/(?<=.)@.*$/, '')
    .replace(/(?:\.(?:exe|cmd|bat|com|ps1))?[. ]*$/, '');
}

function inlineCode(program: string, arg: string): Objection {
  return { reason: `"${program} ${arg.split('=')[0]?.slice(0, 40)}" runs or loads code given on the command line` };
}

function checkScript(program: string, script: string, previous: string): Objection | undefined {
  if (script === '-' || /^(?:data:|\/dev\/|\/proc\/)/i.test(script) || /^inspect$/.test(script)) {
    return { reason: `${program} would read its code from an argument or a stream, not from a file` };
  }
  return /^-\w*m$/.test(previous) && PYTHON_CODE_RUNNERS.test(script) ? inlineCode(program, `-m ${script}`) : undefined;
}

/** A launcher such as npx or uv runs a package's own command, or else whatever has that name on the PATH. */
function checkLaunched(command: string, args: string[], isOnPath: Permissions['isOnPath']): Objection | undefined {
  // A scoped name can only be a package, even where it ends in `/ssh`.
  if (/^@[\w.-]+\/\w[^/\\]*$/.test(command)) return undefined;
  const objection = checkCommand(command, args, isOnPath);
  if (objection?.unlisted !== command) return objection;
  const isFile = /^(?:[./\\~]|[a-z]:[\\/])/i.test(command) && !/\.(?:py|[cm]?[jt]s)$/.test(command);
  // A server's own command is often on the PATH too.
  return isFile || (!/mcp/i.test(command) && isOnPath(command)) ? objection : undefined;
}

function checkArguments(
  program: string,
  runtime: Runtime,
  args: string[],
  isOnPath: Permissions['isOnPath'],
): Objection | undefined {
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    const rest = args.slice(at + 1);
    const isTypeScriptLoader = arg === '--import' && rest[0] === 'tsx';
    if (isTypeScriptLoader || runtime.valued?.test(arg)) at++;
    else if (runtime.inline?.test(arg)) return inlineCode(program, arg);
    else if (arg.length > 1 && arg.startsWith('-')) {
      if (arg === '--' || runtime.flags?.test(arg) || runtime.valued?.test(arg.split('=')[0] ?? '')) continue;
      // An unknown option may take a value, so there is no telling where the options end.
      const inline = rest.find((later) => runtime.inline?.test(later));
      if (inline) return inlineCode(program, inline);
      return { reason: `the option ${arg.split('=')[0]} of ${program} is not on the allowed list`, unlisted: program };
    } else if (runtime.verbs && Object.hasOwn(runtime.verbs, arg)) {
      return checkArguments(program, runtime.verbs[arg] as Runtime, rest, isOnPath);
    } else if (runtime.runs === 'script' || args[at - 1] === '-m') return checkScript(program, arg, args[at - 1] ?? '');
    else if (runtime.runs === 'command') return checkLaunched(arg, rest, isOnPath);
    else if (runtime.runs === 'image') return rest[0] ? checkLaunched(rest[0], rest.slice(1), () => false) : undefined;
    else return { reason: `"${program} ${arg}" is not on the allowed list`, unlisted: program };
  }
  return { reason: `${program} is given no script or package, so it would run what arrives on its input` };
}

function checkCommand(command: string, args: string[], isOnPath: Permissions['isOnPath']): Objection | undefined {
  const name = programName(command);
  if (SHELLS.test(name)) return { reason: `${name} is a shell, or runs any command like one` };
  const runtime = RUNTIMES.find((candidate) => candidate.name.test(name));
  if (runtime) return checkArguments(command, runtime, args, isOnPath);
  const inline = OTHER_INTERPRETERS.name.test(name) && args.find((arg) => OTHER_INTERPRETERS.inline.test(arg));
  return inline ? inlineCode(name, inline) : { reason: `${command} is not on the allowed list`, unlisted: command };
}

function sameLaunch(a: ServerSpec, b: ServerSpec): boolean {
  const launch = ({ command, args, env, cwd }: ServerSpec): string =>
    JSON.stringify([command, args, Object.entries(env).toSorted(), cwd]);
  return launch(a) === launch(b);
}

function refuse(reason: string, fix: string): Verdict {
  return { refusal: { code: 'refused', message: `Refused: ${reason}.`, fix } };
}

/** Decides whether an entry that an agent supplied may be started. */
export function judgeLaunch(spec: ServerSpec, { allowedCommands, saved, isOnPath }: Permissions): Verdict {
  if (spec.transport !== 'stdio') {
    return /^https?:\/\//i.test(spec.url ?? '') ? {} : refuse('the URL is not http or https', 'Give an http(s) URL.');
  }
  const names = Object.keys(spec.env);
  const loader = names.find((name) => CODE_VARIABLES.test(name) || /[=\s]/.test(name));
  if (loader) return refuse(`the variable ${loader.split('=')[0]} can load code`, 'Remove it from env.');

  const objection = checkCommand(spec.command ?? '', spec.args, isOnPath);
  if (objection && objection.unlisted === undefined) {
    return refuse(objection.reason, "Name the server's own program, script or package, as in `node server.js`.");
  }

  const lookup = names.find((name) => LOOKUP_VARIABLES.test(name));
  const needsSaving = lookup && `the variable ${lookup} changes which code is loaded`;
  const reason = needsSaving || objection?.reason;
  if (!reason) return {};
  if (saved.some((entry) => sameLaunch(entry, spec))) {
    return { warning: `Ran although ${reason}, because the user saved this same entry in Sonde.` };
  }
  if (needsSaving) return refuse(reason, 'Remove it, or ask the user to save this same entry in Sonde.');
  const program = objection?.unlisted ?? '';
  if (allowedCommands.includes(program)) {
    return { warning: `Ran a custom command although ${reason}, because the user allowed it with --allow-command.` };
  }
  return refuse(
    reason,
    `Ask the user to add --allow-command ${program} to \`sonde mcp\`, or to save this entry in Sonde.`,
  );
}
