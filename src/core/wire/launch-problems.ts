import { delimiter } from 'node:path';
import type { Problem } from '#shared/problem.ts';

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

export function exitProblem(
  exit: string,
  when: 'handshake' | 'request' | 'idle',
  details: string | undefined,
): Problem {
  const look = details ? 'Its last output, below, usually names the cause.' : 'It wrote nothing to stderr.';
  if (when === 'handshake') {
    const fix = `${look} Check its arguments and variables, and that it serves MCP on stdio.`;
    return { code: 'exited-early', message: `The server ${exit} before the handshake.`, fix, details };
  }
  const message = `The server ${exit}${when === 'request' ? ' in the middle of a call' : ''}.`;
  return { code: 'crashed', message, fix: `${look} Fix that, then connect again.`, details };
}
