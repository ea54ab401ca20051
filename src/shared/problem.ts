/** What went wrong, in plain words, and what to do next. Every door shows failures in this shape. */
export interface Problem {
  /** Stable and lower case with hyphens, such as `command-not-found`. */
  code: string;
  message: string;
  fix: string;
  /** Evidence shown verbatim: stderr lines, the PATH searched, a reply's body. */
  details?: string;
}

export class SondeError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problem.message, options);
    this.problem = problem;
  }
}

/** Wrong usage or unreadable input, as opposed to a server or a check that failed. The command exits with 2. */
export class InputError extends SondeError {}

export function usageError(message: string, fix: string): InputError {
  return new InputError({ code: 'usage', message, fix });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function problemOf(error: unknown): Problem {
  if (error instanceof SondeError) return error.problem;
  return { code: 'unexpected', message: messageOf(error), fix: 'Try again. If it keeps happening, report it.' };
}
