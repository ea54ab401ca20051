import { type CatalogEntry, type CatalogList, entryNamed } from '#shared/catalog.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { validateOutput } from '#core/doctor/read-only-calls.ts';
import { someNames } from '#shared/format.ts';

const MOST_NAMES = 20;

function unlisted(tool: string, { entries }: CatalogList): Problem {
  const names = entries.map(({ key }) => key);
  return {
    code: 'tool-unlisted',
    message: `The server lists no tool named "${tool}".`,
    fix: `Its tools: ${names.length > MOST_NAMES ? `${someNames(names)}; sonde discover shows them all` : names.join(', ') || 'none'}.`,
  };
}

async function outputMismatch(entry: CatalogEntry, reply: Reply): Promise<Problem | undefined> {
  const validation = await validateOutput(entry, reply);
  if (!validation || 'problem' in validation) return validation?.problem;
  if (validation.valid) return undefined;
  return {
    code: 'output-mismatch',
    message: 'The result does not match outputSchema, so clients that check it will reject it.',
    fix: '',
    details: validation.errors.map(({ pointer, message }) => `${pointer || 'structuredContent'} ${message}`).join('\n'),
  };
}

/** What the server's list of tools adds to a reply. */
export async function callWarning(tool: string, reply: Reply, tools: CatalogList): Promise<Problem | undefined> {
  const entry = entryNamed(tools, tool);
  if (entry) return outputMismatch(entry, reply);
  return reply.outcome === 'ok' || tools.problem ? undefined : unlisted(tool, tools);
}
