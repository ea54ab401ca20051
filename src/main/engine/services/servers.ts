import { flushCompileCache } from 'node:module';
import { asObject, asString, type CatalogEntry, entryNamed } from '#shared/catalog.ts';
import type { Handlers } from '#shared/contract/index.ts';
import type { EntrySummary } from '#shared/contract/servers.ts';
import { removeUnfinishedWrites } from '#core/atomic-file.ts';
import { loadHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';

const SUMMARY_LENGTH = 120;

function summarize({ key, value, problem }: CatalogEntry): EntrySummary {
  const { readOnlyHint, destructiveHint } = asObject(value.annotations);
  const title = asString(value.title ?? value.name);
  return {
    key,
    title: title === key ? undefined : title,
    summary: asString(value.description)?.trimStart().slice(0, SUMMARY_LENGTH) ?? '',
    hint: readOnlyHint === true ? 'read-only' : destructiveHint === true ? 'destructive' : undefined,
    problem,
  };
}

export function service(engine: Engine): Handlers<'servers'> {
  const { servers, workspace } = engine;
  const changing =
    <Input, Result>(change: (input: Input) => Result | Promise<Result>) =>
    async (input: Input): Promise<Result> => {
      const result = await change(input);
      await servers.refresh();
      return result;
    };

  return {
    all: () => servers.snapshot(),
    async drawn() {
      engine.drawn.resolve();
      // Loaded now, they are ready before anyone can press Connect.
      const [{ preloadSchemas }] = await Promise.all([
        import('#core/connection/client.ts'),
        import('#core/wire/stdio-wire.ts'),
        engine.part(loadHooks),
      ]);
      preloadSchemas();
      flushCompileCache();
      removeUnfinishedWrites();
      await (await import('#core/program-copies.ts')).pruneCopies();
    },
    importFile: changing(async (path) => {
      const file = await workspace.importFile(path);
      return (await workspace.servers()).filter((server) => server.file === file).map(({ id }) => id);
    }),
    removeFile: changing((file) => workspace.removeFile(file)),
    add: changing(async (specs) => {
      const ids: string[] = [];
      for (const spec of specs) ids.push(await workspace.add(spec));
      return ids;
    }),
    addSample: changing(() => workspace.addSample()),
    update: changing(({ id, spec }) => workspace.update(id, spec)),
    revert: changing((id) => workspace.revert(id)),
    duplicate: changing((id) => workspace.duplicate(id)),
    remove: changing((id) => workspace.remove(id)),
    connect: ({ id, values }) => servers.live(id).connect(values),
    disconnect: (id) => servers.live(id).disconnect(),
    entries: ({ serverId, kind }) => servers.live(serverId).lists[kind]?.entries.map(summarize) ?? [],
    entry({ serverId, kind, key }) {
      const entry = entryNamed(servers.live(serverId).lists[kind], key);
      return entry ? { text: entry.text, problem: entry.problem } : null;
    },
    refresh: ({ serverId, kind }) => servers.live(serverId).reread(kind),
  };
}
