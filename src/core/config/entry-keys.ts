import { clientName } from '#shared/config/client-names.ts';
import type { Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { ClientFormat } from './clients/format.ts';
import { keysWrittenFor } from './clients/index.ts';
import { FIELD_KEYS } from './entry.ts';
import type { Table } from './syntax/value.ts';

/** Keys that mean the same thing to different clients. */
export const SYNONYMS: string[][] = [...Object.values(FIELD_KEYS), ['disabled', 'enabled']];

/** Guesses that people make and that no client reads. */
const SLIPS: [RegExp, string][] = [
  [/^(?:commands?|executable)$/i, 'command'],
  [/^(?:args?|argv|arguments)$/i, 'args'],
  [/^(?:env|envvars|environments?|enviroment|environment_?variables)$/i, 'env'],
  [/^(?:cwd|workdir|working_?dir(?:ectory)?)$/i, 'cwd'],
  [/^headers?$/i, 'headers'],
  [/^(?:disabled?|enabled?)$/i, 'disabled'],
];

const keysRead = new Map<ClientFormat, string[]>();

/** Keys that the client will pass over. Only where the file is surely that client's is another client's key one of them. */
export function keyNotes(entry: Table, spec: ServerSpec, format: ClientFormat, isSure: boolean): Problem[] {
  const read = keysRead.get(format) ?? [...keysWrittenFor(format), ...(format.alsoReads ?? [])];
  keysRead.set(format, read);
  const objection = isSure ? format.objection?.(entry, spec) : undefined;
  if (objection) return [objection];
  const client = isSure ? clientName(format.id) : 'any known client';
  return [...entry.keys()].flatMap((key) => {
    const isKnown = SYNONYMS.some((keys) => keys.includes(key));
    const meant = isKnown ? key : SLIPS.find(([pattern]) => pattern.test(key))?.[1];
    if (!meant || read.includes(key) || (isKnown && !isSure)) return [];
    const right = SYNONYMS.find((keys) => keys.includes(meant))?.find((other) => read.includes(other));
    const instead = meant === 'cwd' ? 'Use absolute paths instead.' : 'Remove it, or set this in the client itself.';
    return {
      code: 'ignored-key',
      message: `"${key}" is not a key that ${client} documents, so expect it to be ignored.`,
      fix: right ? `Use "${right}" instead.` : instead,
    };
  });
}
