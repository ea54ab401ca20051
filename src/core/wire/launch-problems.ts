import { delimiter } from 'node:path';
import type { Problem } from '#shared/problem.ts';
import { exitCause, type Launch } from './exit-causes.ts';

const INSTALL_HINTS: [RegExp, string][] = [
  [/^(?:npx|node|npm)$/, 'It comes with Node.js.'],
  [/^uvx?$/, 'It comes with uv, the Python package manager.'],
  [/^python$/, 'On many systems it is named python3.'],
  [/\s/, 'If this is a whole command line, keep only the program in "command" and move the rest to "args".'],
];

export function spawnProblem(error: NodeJS.ErrnoException, command: string, env: Record<string, string>): Problem {
  if (error.code === 'EACCES') {
    const fix = 'Make it executable (chmod +x), or name its interpreter as the command and the file as an argument.';
    return { code: 'not-executable', message: `"${command}" is not executable.`, fix };
  }
  if (error.code !== 'ENOENT') {
    const fix = 'Check the command, its arguments and its variables.';
    return { code: 'spawn-failed', message: `"${command}" could not be started: ${error.message}`, fix };
  }
  const message = `The command "${command}" was not found.`;
  if (/[\\/]/.test(command)) {
    const fix =
      "Check the path. A relative one starts from the server's working folder. For a script, check its #! line too.";
    return { code: 'command-not-found', message, fix };
  }
  const hint = INSTALL_HINTS.find(([pattern]) => pattern.test(command))?.[1] ?? '';
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  return {
    code: 'command-not-found',
    message,
    fix: `Install it, or give its full path as the command. ${hint}`.trim(),
    details: `PATH searched:\n${path.split(delimiter).join('\n')}`,
  };
}

export function missingFolderProblem(cwd: string): Problem {
  return {
    code: 'cwd-missing',
    message: `The working folder "${cwd}" does not exist.`,
    fix: 'Create the folder, or change the server\'s "cwd".',
  };
}

export function describeExit(code: number | null, signal: string | null): string {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}

const lookAt = (output: string | undefined): string =>
  output ? 'Its last output usually names the cause.' : 'It wrote nothing to stderr.';

function earlyExitFix(code: number | null, output: string | undefined, launch: Launch): string {
  const cause = output && exitCause(output, launch);
  if (cause) return cause;
  if (code === 0)
    return 'It ended without an error, so it may never have served. Check that it connects to a stdio transport, and that no argument is missing, such as "stdio" or the -i of docker run.';
  return `${lookAt(output)} Check its arguments and variables, and that it serves MCP on stdio.`;
}

export function exitProblem(
  { code, signal }: { code: number | null; signal: string | null },
  when: 'handshake' | 'request' | 'idle',
  details: string | undefined,
  launch: Launch,
): Problem {
  const exit = describeExit(code, signal);
  if (when === 'handshake') {
    const fix = earlyExitFix(code, details, launch);
    return { code: 'exited-early', message: `The server ${exit} before the handshake.`, fix, details };
  }
  const message = `The server ${exit}${when === 'request' ? ' in the middle of a call' : ''}.`;
  return { code: 'crashed', message, fix: `${lookAt(details)} Fix that, then connect again.`, details };
}
