import { writeFile } from 'node:fs/promises';
import { LISTS } from '#core/connection/lists.ts';
import type { Discovery } from '#core/discovery/discover.ts';
import { LIST_KINDS } from '#shared/catalog.ts';
import { specFromUrl } from '#shared/config/command-line.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { bearerHeaders, type SiteReport } from '#shared/discovery/site.ts';
import { plural } from '#shared/format.ts';
import { problemOf } from '#shared/problem.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { resolvedSpec, storedSignIn } from '../connecting.ts';
import type { Engine } from '../engine.ts';
import { lastSeen } from '../last-seen.ts';

const MAX_MATCHES = 40;

function offersOf({ catalog }: Pick<Discovery, 'catalog'>): string {
  const counts = LIST_KINDS.map((kind) => [catalog[kind]?.entries.length ?? 0, LISTS[kind].noun] as const);
  return counts.flatMap(([count, noun]) => (count > 0 ? plural(count, noun) : [])).join(', ') || 'nothing';
}

export function service(engine: Engine): Handlers<'discovery'> {
  const { servers, workspace, redactor } = engine;
  const { known, save } = engine.part(lastSeen);
  let run = { stop: new AbortController(), ended: Promise.resolve<unknown>(undefined) };
  const cancel = async (): Promise<void> => {
    run.stop.abort();
    await run.ended;
  };
  engine.onShutDown(cancel);

  async function readSite({ url, headers, options }: ServerSpec): Promise<SiteReport> {
    const site = await import('#core/discovery/site/read.ts');
    return redactor.redactValue(
      await site.readSite(url ?? '', { headers, remote: options?.remote, otherOrigins: true }),
    );
  }

  async function discover(ids: string[], signal: AbortSignal): Promise<void> {
    const { discoverServers } = await import('#core/discovery/discover.ts');
    const idle: string[] = [];
    for (const serverId of ids) {
      // A second copy of a server that is running could fight it for a port or a lock.
      const { connection, lists: catalog } = servers.live(serverId);
      if (connection) engine.emit('discovery.found', { serverId, offers: offersOf({ catalog }) });
      else idle.push(serverId);
    }
    // Each stand-in is named by its server's id, and becomes the real spec just before it starts.
    await discoverServers(
      idle.map((name) => serverSpec({ name })),
      {
        signal,
        auth: storedSignIn(engine),
        prepare: (spec) => (spec.url ? spec : resolvedSpec(engine, spec.name)),
        onProgress(_done, _total, found) {
          const { serverName: serverId, identity, catalog, errors } = found;
          const problem = redactor.redactValue(errors[0]);
          try {
            if (identity) known.remember(serverId, catalog, redactor);
          } catch (error) {
            engine.report(error);
          }
          engine.emit('discovery.found', { serverId, offers: identity && offersOf(found), problem });
        },
      },
    );
  }

  void workspace
    .servers()
    .then((all) => known.keepOnly(all.map(({ id }) => id)))
    .catch(() => undefined);

  return {
    async search(query) {
      save();
      const named = (await workspace.servers()).map(({ id, spec }) => ({ id, name: spec.name }));
      return known.search(query, named, MAX_MATCHES);
    },
    async discover(ids) {
      await cancel();
      const stop = new AbortController();
      const work = discover(ids, stop.signal).catch((error: unknown) => {
        if (problemOf(error).code !== 'cancelled') throw error;
      });
      run = { stop, ended: work.catch(() => undefined) };
      return work;
    },
    cancel,
    async saveReference(id) {
      const { spec, identity, lists: catalog } = servers.connection(id);
      const path = await engine.host.pickSavePath(`${spec.name.replace(/[^\w.-]+/g, '-')}.md`);
      if (!path) return null;
      const [{ referenceMarkdown }, { catalogErrors }] = await Promise.all([
        import('#core/discovery/markdown.ts'),
        import('#core/discovery/discover.ts'),
      ]);
      await writeFile(
        path,
        `${referenceMarkdown({ serverName: spec.name, identity, catalog, errors: catalogErrors(catalog) }, redactor)}\n`,
      );
      return path;
    },
    readSite: ({ url, token }) => readSite({ ...specFromUrl(url), headers: bearerHeaders(token) }),
    readServerSite: async (id) => readSite(await resolvedSpec(engine, id)),
    async ownEntry() {
      const { command, args, env } = await (await import('#core/stable-command.ts')).stableSonde();
      return serverSpec({ name: 'sonde', command, args: [...args, 'mcp'], env });
    },
  };
}
