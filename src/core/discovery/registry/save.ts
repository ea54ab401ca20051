import type { Workspace } from '#core/workspace/workspace.ts';
import type { ServerSpec } from '#shared/server.ts';
import { freeName } from '#shared/text.ts';

const launchOf = ({ command, args, env, url, headers }: ServerSpec): string =>
  JSON.stringify([command, args, env, url, headers]);

/** Adds a server under a name that is free, unless the same one is there already. */
export async function saveOnce(workspace: Workspace, spec: ServerSpec): Promise<{ id: string; name: string }> {
  const servers = await workspace.servers();
  for (const server of servers.filter((each) => each.spec.name.startsWith(spec.name))) {
    if (launchOf(await workspace.unsealed(server)) === launchOf(spec)) return { id: server.id, name: server.spec.name };
  }
  const name = freeName(spec.name, (each) => servers.some((server) => server.spec.name === each));
  return { id: await workspace.add({ ...spec, name }), name };
}
