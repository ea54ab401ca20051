import { InputError, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { ReadConfig } from './read.ts';

export interface Choice {
  /** Without any, all that are enabled. */
  names?: string[];
  /** For work that gives each server a result: an entry that could not be loaded gets one too. */
  withUnreadable?: boolean;
}

/** The servers of a config that a command or an agent asked for, and the config's problems that none of them carries. */
export function chooseServers(
  { entries, problems }: ReadConfig,
  source: string,
  { names = [], withUnreadable }: Choice,
): { specs: ServerSpec[]; problems: Problem[] } {
  const known = new Set(entries.map(({ name }) => name));
  const refuse = (message: string): InputError =>
    new InputError({ code: 'unknown-server', message, fix: `Known servers: ${[...known].join(', ') || 'none'}.` });
  const unknown = names.filter((name) => !known.has(name));
  if (unknown.length > 0) throw refuse(`There is no server named "${unknown.join('" or "')}" in ${source}.`);
  const chosen = entries.filter(({ name, disabled }) => (names.length > 0 ? names.includes(name) : !disabled));
  if (chosen.length === 0) throw refuse(`There is no enabled server in ${source}. A disabled one runs if it is named.`);
  const faults = new Set(chosen.flatMap(({ origin }) => origin?.fault ?? []));
  if (withUnreadable) return { specs: chosen, problems: problems.filter((problem) => !faults.has(problem)) };
  const specs = chosen.filter(({ origin }) => !origin?.fault);
  const [fault] = faults;
  if (fault && (names.length > 0 || specs.length === 0)) throw new InputError(fault);
  return { specs, problems };
}
