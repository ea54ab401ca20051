import { resolve } from 'node:path';
import which from 'which';
import { baseFolder, builtinValue, mapValues, refuseUnreadable } from '#core/config/resolve.ts';
import { replaceVariables } from '#core/config/variables.ts';
import { Workspace } from '#core/workspace/workspace.ts';
import { SondeError } from '#shared/problem.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import type { Prepare } from '../discover.ts';
import { audit } from './audit.ts';
import { judgeLaunch } from './judge.ts';

/** The entry as it is written. Only its own project's folder is filled in: nothing of the host's, and no setting of Sonde's. */
function literal(entry: ServerSpec): ServerSpec {
  const folder = baseFolder(entry);
  const { name, transport, command, args, env, cwd, url, headers } = mapValues(entry, (text) =>
    replaceVariables(text, ['${workspaceFolder}'], (variable) =>
      variable.name === 'userHome' ? undefined : builtinValue(variable.name, entry),
    ),
  );
  return serverSpec({
    name,
    transport,
    command,
    args,
    env,
    url,
    headers,
    cwd: url ? null : resolve(folder, cwd ?? ''),
  });
}

/** The user's saved entries with this command, in the same form. */
async function savedLike({ command }: ServerSpec): Promise<ServerSpec[]> {
  const workspace = new Workspace();
  const alike = (await workspace.servers()).filter(({ spec }) => literal(spec).command === command);
  const specs = await Promise.all(alike.map((server) => workspace.unsealed(server)));
  return specs.map(literal);
}

const isOnPath = (command: string): boolean => which.sync(command, { nothrow: true }) !== null;

/** Stands between an agent's input and every launch: nothing is expanded, the rules decide, and the log records. */
export function agentGuard(tool: string, allowedCommands: string[]): Prepare {
  return async (entry, warn) => {
    refuseUnreadable(entry);
    const spec = literal(entry);
    let verdict = judgeLaunch(spec, { allowedCommands, isOnPath, saved: [] });
    if (verdict.refusal) {
      const saved = await savedLike(spec).catch(() => []);
      verdict = judgeLaunch(spec, { allowedCommands, isOnPath, saved });
    }
    const { refusal, warning } = verdict;
    audit({
      tool,
      server: spec.name,
      spec,
      decision: refusal ? 'refused' : 'launched',
      reason: refusal?.message ?? warning,
    });
    if (refusal) throw new SondeError(refusal);
    if (warning) warn(warning);
    if (entry.envFile || /\$\{|\{(?:env|file):/.test(JSON.stringify(spec))) {
      warn('Variables and envFile in a config that an agent supplies are not expanded: they were left as written.');
    }
    return spec;
  };
}
